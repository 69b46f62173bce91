//! From the client's URIs to paths.

use std::path::PathBuf;

use tower_lsp::lsp_types::Url;

/// The path that a `file:` URI names, spelled one way however the client encodes it.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    path_text(uri, cfg!(windows)).map(PathBuf::from)
}

fn path_text(uri: &Url, on_windows: bool) -> Option<String> {
    if uri.scheme() != "file" {
        return None;
    }
    let path = percent_encoding::percent_decode_str(uri.path()).decode_utf8_lossy();
    if !on_windows {
        return Some(path.into());
    }
    let path = if let Some(host) = uri.host_str() {
        format!("//{host}{path}")
    } else if let [b'/', drive, b':', ..] = path.as_bytes() {
        format!("{}{}", char::from(drive.to_ascii_uppercase()), &path[2..])
    } else {
        path.into()
    };
    Some(path.replace('/', "\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_windows(uri: &str) -> String {
        path_text(&Url::parse(uri).unwrap(), true).unwrap()
    }

    #[test]
    fn a_drive_has_one_spelling() {
        for uri in [
            "file:///c%3A/My%20Game/a.hlsl",
            "file:///C:/My%20Game/a.hlsl",
            "file:///c:/My Game/a.hlsl",
            "file:///C%3a/My%20Game/a.hlsl",
        ] {
            assert_eq!(on_windows(uri), r"C:\My Game\a.hlsl");
        }
    }

    #[test]
    fn a_host_makes_a_network_path() {
        assert_eq!(
            on_windows("file://build/share/caf%C3%A9.frag"),
            r"\\build\share\café.frag"
        );
    }

    #[test]
    fn only_files_have_paths() {
        assert_eq!(
            path_text(&Url::parse("file:///home/a%20b.frag").unwrap(), false).unwrap(),
            "/home/a b.frag"
        );
        assert_eq!(
            path_text(&Url::parse("untitled:Untitled-1").unwrap(), false),
            None
        );
    }
}
