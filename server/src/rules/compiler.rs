rule!(
    "compiler",
    Error,
    "A message from your own DXC or glslang. It appears only if the editor's settings name a compiler to \
     run on save."
);
