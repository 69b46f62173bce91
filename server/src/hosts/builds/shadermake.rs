//! ShaderMake's `.cfg`: a line is a shader with its flags, such as `blit.hlsl -T ps -D ARRAY={0,1}`.

use super::script::{Command, split};

pub(super) fn commands(text: &str) -> Vec<Command> {
    text.lines()
        .zip(1..)
        .filter_map(|(text, line)| command(text, line))
        .collect()
}

/// The shader model and more defines come from ShaderMake's own command line, which we do not see.
fn command(text: &str, line: u32) -> Option<Command> {
    let mut words = split(text.split("//").next()?);
    let profile = words.iter().position(|word| word == "-T")? + 1;
    *words.get_mut(profile)? += "_6_0";
    words.insert(0, "dxc".into());
    Some(Command {
        line,
        words,
        is_unsure: true,
    })
}
