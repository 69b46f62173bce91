use crate::fixture::{CLEAN, damaged, problems};

const GLOW: &str = r#"//- Glow.shader
Shader "Glow" {
  Properties { [HDR] _Glow ("Glow", Color) = (1, 1, 1, 1)
    _MainTex ("Texture", 2D) = "white" {} _Cut ("Cut", Range(0, 1)) = -0.5 }
  SubShader { Tags { "Queue" = "Transparent" } LOD 100
    Blend 1 SrcAlpha OneMinusSrcAlpha, One [_Alpha] cull off Offset -1, -1 ColorMask RGB
    Stencil { Ref 2 Comp Always Pass Replace }
    Pass { CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "UnityCG.cginc"
      sampler2D _MainTex; float4 _MainTex_ST; fixed4 _Glow;
      struct v2f { float2 uv : TEXCOORD0; UNITY_FOG_COORDS(1) float4 at : SV_POSITION; };
      v2f vert(appdata_base v) { v2f o; o.at = UnityObjectToClipPos(v.vertex); o.uv = TRANSFORM_TEX(v.texcoord, _MainTex); return o; }
      fixed4 frag(v2f i) : SV_Target { return tex2D(_MainTex, i.uv + _Time.y) * _Glow; }
    ENDCG }
    CGPROGRAM
      #pragma surface surf Standard fullforwardshadows
      struct Input { float3 worldRefl; INTERNAL_DATA };
      void surf(Input IN, inout SurfaceOutputStandard o) { o.Albedo = WorldReflectionVector(IN, o.Normal); }
    ENDCG }
  FallBack Off
}"#;

#[test]
#[rustfmt::skip]
fn each_part_of_a_unity_shader_is_checked() {
    assert_eq!(problems(GLOW), CLEAN);
    for (right, wrong, expected) in [
        ("OneMinusSrcAlpha", "OneMinusSourceAlpha", "5 error[shader-lab] OneMinusSourceAlpha"),
        ("cull off", "Cull", "5 error[shader-lab] Cull"),
        ("LOD", "LDO", "4 error[shader-lab] LDO"),
        ("Replace", "Replcae", "6 error[shader-lab] Replcae"),
        ("Color)", "Colour)", "2 error[shader-lab] Colour"),
        ("\"Cut\",", "\"Cut\"", "3 error[shader-lab] \"Cut\""),
        ("Off\n}", "Off", "1 error[shader-lab] {"),
        ("fixed4 _Glow", "fixed _Glow", "11 warning[property-type] _Glow"),
        ("2D) =", "Cube) =", "11 warning[property-type] _MainTex"),
        ("fragment frag", "fragment frga", "9 error[unknown-entry] frga"),
        ("surface surf", "surface surface", "17 error[unknown-entry] surface"),
        ("v.vertex", "v.position", "13 error[unknown-member] position"),
        ("o.Albedo", "o.Gloss", "19 error[unknown-member] Gloss"),
        ("_Time.y", "_Time.v", "14 error[swizzle] v"),
        ("ToClipPos", "ToClpiPos", "13 warning[unknown-function] UnityObjectToClpiPos"),
    ] {
        assert_eq!(problems(&GLOW.replace(right, wrong)), [expected]);
    }
}

#[test]
fn damaged_shaders_are_marked_within_their_text() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..3_000 {
        crate::fuzzing::shader_lab(damaged(GLOW, "{}[](),=\"-é \n", &mut random).as_bytes());
    }
}
