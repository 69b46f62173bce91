//! ReShade FX: the HLSL of Direct3D 9's effects, with macros, intrinsics and headers of its own.

use super::{Host, Include, Shader};
use crate::dialect::{Language, Target};
use crate::source::Doubts;

const INTRINSICS: &str = include_str!("../../data/hosts/reshade/intrinsics.fxh");

/// Words that no other effect framework has.
const SIGNS: &[&str] = &[
    "__RESHADE__",
    "__RENDERER__",
    "ReShade",
    "PostProcessVS",
    "BUFFER_RCP_WIDTH",
    "BUFFER_RCP_HEIGHT",
    "BUFFER_PIXEL_SIZE",
    "BUFFER_SCREEN_SIZE",
    "BUFFER_COLOR_BIT_DEPTH",
    "tex2Dfetch",
    "tex2Dstore",
    "tex2Dsize",
    "ui_type",
    "ui_label",
    "ui_tooltip",
];
/// These are signs only in a file with one of an effect's suffixes.
const WEAK_SIGNS: &[&str] = &["BUFFER_WIDTH", "BUFFER_HEIGHT"];

/// The others that its installer brings.
const HEADERS: &[&str] = &[
    "Blending.fxh",
    "DrawText.fxh",
    "Macros.fxh",
    "TriDither.fxh",
];

pub(super) struct ReShade;

impl Host for ReShade {
    fn language(&self) -> Language {
        Language::Hlsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        let is_effect = ["fx", "fxh"]
            .iter()
            .any(|suffix| super::shader::has_suffix(&shader.file.path, suffix));
        let is_standard = |path: &str| path.to_lowercase().contains("reshade");
        let has_sign = || {
            shader.included_paths().any(is_standard)
                || shader.uses_any(SIGNS)
                || WEAK_SIGNS
                    .iter()
                    .any(|sign| shader.uses(sign) && !shader.has_directive("define", sign))
                || has_standard_header_beside(shader)
        };
        if !is_effect || target.stated.compiler.is_some() || !has_sign() {
            return None;
        }
        target.prologue.text.insert_str(0, INTRINSICS);
        target.host.takes_reshade = true;
        target.host.doubts |= Doubts::HOST_MACROS;
        Some("It is a ReShade effect: the macros are those of Direct3D 11 at 1920×1080.")
    }

    fn stand_ins(&self) -> &'static [(&'static str, &'static str)] {
        &[
            (
                "ReShade.fxh",
                include_str!("../../data/hosts/reshade/ReShade.fxh"),
            ),
            (
                "ReShadeUI.fxh",
                include_str!("../../data/hosts/reshade/ReShadeUI.fxh"),
            ),
        ]
    }

    fn supplies(&self, include: &Include<'_>) -> bool {
        HEADERS.contains(&include.path)
    }
}

fn has_standard_header_beside(shader: &Shader<'_>) -> bool {
    shader
        .folders
        .is_file(&shader.file.path.with_file_name("ReShade.fxh"))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    const EFFECT: &str = r#"//- Warm.fx
#include "ReShade.fxh"
#include "ReShadeUI.fxh"
uniform float Warmth < __UNIFORM_SLIDER_FLOAT1 ui_tooltip = "How " "much"; > = 0.2;
texture Half < pooled = true; > { Width = BUFFER_WIDTH / 2; Format = RGBA8; };
sampler Small { Texture = Half; AddressU = WRAP; };
sampler2D<uint> Counts { Texture = Half; };
storage2D Out { Texture = Half; };
float3 Warm(float4 at : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    return tex2D(ReShade::BackBuffer, uv, int2(1, 0)).rgb + tex2Dfetch(Small, int2(at.xy)).rgb * Warmth + (tex2Dfetch(Counts, 0) & 1);
}
void Fill(uint3 id : SV_DispatchThreadID) { barrier(); tex2Dstore(Out, id.xy, float4(tex2Dsize(Out), 0, 1)); }
technique Warm < ui_label = "Warm"; > {
    pass < hidden = true; order = 1; > { VertexShader = PostProcessVS; PixelShader = Warm; RenderTarget0 = Half; }
    pass { ComputeShader = Fill<8, 8>; DispatchSizeX = 20; }
}"#;

    #[test]
    fn an_effect_is_checked_without_the_standard_headers() {
        assert_eq!(problems(EFFECT), CLEAN);
        for (right, wrong, expected) in [
            ("* Warmth", "* Wormth", "9 error[unknown-name] Wormth"),
            ("at.xy)).rgb", "at.xy)).rgq", "9 error[swizzle] rgq"),
            ("RGBA8", "RGB8A", "4 error[effect-state] RGB8A"),
            ("AddressU", "AdressU", "5 error[effect-state] AdressU"),
            ("0 = Half", "0 = Hlaf", "13 error[effect-state] Hlaf"),
            ("= Fill", "= Fil", "14 error[effect-state] Fil"),
        ] {
            assert_eq!(problems(&EFFECT.replace(right, wrong)), [expected]);
        }
    }

    #[test]
    fn other_effects_get_nothing_of_it() {
        assert_eq!(
            problems("//- a.fx\nfloat4 main() : COLOR { barrier(); return 0; }"),
            ["1 error[unknown-function] barrier"]
        );
    }
}
