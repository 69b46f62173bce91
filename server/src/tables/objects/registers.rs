//! The four classes of Direct3D's registers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegisterClass {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
}

impl RegisterClass {
    /// Each class with its letter, its short name and what it holds.
    #[rustfmt::skip]
    pub const ALL: [(RegisterClass, char, &'static str, &'static str); 4] = [
        (RegisterClass::ConstantBuffer, 'b', "CBV", "constant buffers"),
        (RegisterClass::ShaderResource, 't', "SRV", "read-only textures and buffers"),
        (RegisterClass::UnorderedAccess, 'u', "UAV", "writable textures and buffers"),
        (RegisterClass::Sampler, 's', "Sampler", "samplers"),
    ];

    pub fn of(letter: char) -> Option<RegisterClass> {
        let mut classes = Self::ALL.into_iter().map(|(class, ..)| class);
        classes.find(|class| class.letter().eq_ignore_ascii_case(&letter))
    }

    pub fn letter(self) -> char {
        let (_, letter, _, _) = Self::ALL[self as usize];
        letter
    }

    pub fn name(self) -> &'static str {
        let (_, _, name, _) = Self::ALL[self as usize];
        name
    }

    pub fn holds(self) -> &'static str {
        let (_, _, _, holds) = Self::ALL[self as usize];
        holds
    }
}
