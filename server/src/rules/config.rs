rule!(
    "config",
    Error,
    "A settings file or a flags comment cannot be used. An editor keeps the last good settings until it \
     is mended."
);
