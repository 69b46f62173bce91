use super::*;

/// Each compile as its inputs, defines, folders and stage, and `?` if not all of it was followed.
fn read(name: &str, text: &str) -> Vec<String> {
    let show = |compile: Compile| {
        let mut words: Vec<String> = compile
            .inputs
            .iter()
            .map(|input| as_pattern(input))
            .collect();
        let define =
            |define: &Define| format!("{}={}", define.name, define.value.as_deref().unwrap_or("?"));
        words.extend(compile.defines.iter().map(define));
        words.extend(
            compile
                .folders
                .iter()
                .map(|folder| format!("I:{}", as_pattern(folder))),
        );
        words.extend(
            compile
                .stated
                .stage
                .map(|stage| stage.row().suffix.to_owned()),
        );
        words.extend((!compile.is_whole).then(|| "?".to_owned()));
        words.join(" ").replace(".//", "./")
    };
    kind_of(Path::new(name))
        .unwrap()
        .read(text)
        .into_iter()
        .map(show)
        .collect()
}

#[rustfmt::skip]
const SAMPLES: &[(&str, &str, &[&str])] = &[
    ("a.bat", "@echo off\r\nset \"COMMON=-DTILE=8\"\r\nrem dxc no.hlsl\r\necho dxc -T ps_6_0 no.hlsl\r\n\"C:\\Kits 10\\dxc.exe\" %COMMON% /T cs_6_0 ^\r\n /D FORMAT=float4 /I %~dp0inc shaders\\copy.hlsl /Fo %OUT%\\a.cso",
        &["shaders/copy.hlsl TILE=8 FORMAT=float4 I:./inc comp"]),
    ("a.bat", "if \"%1\"==\"x\" (\nset F=-DDEBUG\n)\nfor %%f in (a.hlsl b.hlsl) do fxc %F% /T ps_5_0 %%f /Fh %%~nf.h",
        &["a.hlsl DEBUG=1 frag ?", "b.hlsl DEBUG=1 frag ?"]),
    ("a.cmd", "%TOOL% -T cs_6_2 -DHDR={0,1} -DN=%2 \"%root%\\shaders\\%name%.hlsl\"", &["*/shaders/*.hlsl HDR=0 N=? comp ?"]),
    ("a.sh", "HERE=$(dirname \"$0\")\nFLAGS=\"-DA=1 -I$HERE/inc\" # no\nfor f in *.vert *.frag; do\n  $VULKAN_SDK/bin/glslc $FLAGS \"$f\" -o \"$f.spv\" || exit 1\ndone",
        &["*.vert A=1 I:./inc", "*.frag A=1 I:./inc"]),
    ("a.sh", "OPTS=(-V -DB)\nOPTS+=(-S comp)\nglslangValidator \"${OPTS[@]}\" a.glsl\n$GLSLC $EXTRA b.comp", &["a.glsl B=1 comp", "* b.comp ?"]),
    ("a.ps1", "$dxc = \"C:\\Program Files\\dxc.exe\"\n$flags = @(\"-T\", \"ps_6_0\", \"-DA=2\")\nforeach ($f in Get-ChildItem src -Filter *.hlsl) {\n  & $dxc @flags `\n $f.FullName\n}",
        &["src/*.hlsl A=2 frag"]),
    ("Makefile", "GLSLC ?= glslc\nout/%.spv: src/%.frag common.glsl\n\t@$(GLSLC) $(FLAGS) $< -o $@\nFLAGS := -DA\nFLAGS += -Iinc", &["src/**/*.frag A=1 I:inc"]),
    ("CMakeLists.txt", "find_program(SC NAMES glslc)\nfile(GLOB_RECURSE ALL \"s/*.comp\") # (\nset(F -DA=1\n  -I${CMAKE_CURRENT_SOURCE_DIR}/inc)\nforeach(S IN LISTS ALL)\n add_custom_command(OUTPUT ${S}.spv\n COMMAND ${SC} ${F} ${S} -o ${S}.spv DEPENDS ${S})\nendforeach()",
        &["s/**/*.comp A=1 I:./inc"]),
    ("meson.build", "sc = find_program('glslangValidator', required: true)\nall = files('a.vert',\n 'b.frag')\nforeach s : all\n custom_target('x', input: s, output: '@PLAINNAME@.spv',\n command: [sc, '-V', '-DA=1', '@INPUT@', '-o', '@OUTPUT@'])\nendforeach",
        &["a.vert A=1", "b.frag A=1"]),
    ("meson.build", "gen = generator(find_program('glslc'), output: 'x.h', arguments: ['-DB', '@INPUT@'])\nsrc += gen.process('c.comp')", &["c.comp B=1"]),
    ("a.vcxproj", "<Project><ItemDefinitionGroup><FxCompile><ShaderModel>6.0</ShaderModel><PreprocessorDefinitions>A=1</PreprocessorDefinitions></FxCompile></ItemDefinitionGroup>\n<ItemGroup><FxCompile Include=\"s\\a.hlsl\"><ShaderType>Pixel</ShaderType><PreprocessorDefinitions>B;%(PreprocessorDefinitions)</PreprocessorDefinitions></FxCompile>\n<FxCompile Include=\"b.hlsl\"><ExcludedFromBuild>true</ExcludedFromBuild></FxCompile><CustomBuild Include=\"c.hlsl\"><Command>dxc.exe -Tvs_6_0 -DC \"%(FullPath)\"</Command></CustomBuild></ItemGroup><Import Project=\"Microsoft.Cpp.targets\"/></Project>",
        &["s/a.hlsl B=1 A=1 frag", "c.hlsl C=1 vert"]),
    ("shaders.cfg", "// x.hlsl -T vs\npost/blit.hlsl -T ps -E main -D ARRAY={0,1}", &["post/blit.hlsl ARRAY=0 frag ?"]),
];

#[test]
fn each_kind_of_build_file_gives_its_compiles() {
    for (name, text, expected) in SAMPLES {
        assert_eq!(read(name, text), *expected, "{text}");
    }
}

#[test]
fn a_variable_that_doubles_itself_becomes_unknown() {
    let doubling = "set A=%A% %A%\n".repeat(60);
    assert_eq!(
        read(
            "a.bat",
            &format!("set A=-Zi\n{doubling}dxc -T ps_6_0 a.hlsl")
        ),
        ["a.hlsl frag"]
    );
}

#[test]
fn damaged_build_files_give_compiles_only_on_their_own_lines() {
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..3_000 {
        let (_, text, _) = SAMPLES[random.usize(..SAMPLES.len())];
        let damaged = crate::fixture::damaged(text, "%$(){}[]\"'`^\\#;:=!~<>@é \n\t", &mut random);
        for compile in KINDS.iter().flat_map(|kind| kind.read(&damaged)) {
            assert!(
                (1..=damaged.lines().count()).contains(&(compile.line as usize)),
                "{damaged}"
            );
        }
    }
}
