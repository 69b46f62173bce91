//! Comments that silence rules.

use super::{only, pixel};
use crate::fixture::{Fixture, problems};
use crate::rules::{apply_fixes, silencing_fix};
use crate::source::SourceFile;

#[test]
fn a_comment_silences_the_rules_that_it_names() {
    let count = |body: &str| problems(&pixel("", &format!("{body}\nreturn x;"))).len();
    assert_eq!(count("float x = uv;"), 1);
    assert_eq!(count("float x = uv; // shaderlens-ignore"), 0);
    assert_eq!(
        count("float x = uv; /* shaderlens-ignore: swizzle, truncation */"),
        0
    );
    assert_eq!(
        count("// shaderlens-ignore-next-line: truncation\nfloat x = uv;"),
        0
    );
    assert_eq!(count("float x = uv; // shaderlens-ignore: swizzle"), 1);
    assert_eq!(count("float x = uv; // shaderlens-ignore-next-line"), 1);
    assert_eq!(count("// shaderlens-ignore\nfloat x = uv;"), 1);
}

#[test]
fn the_silencing_fix_adds_a_comment_and_then_extends_it() {
    let mut text = pixel("", "    float x = uv, y = uv.z;\n    return x + y;");
    for left in [1, 0] {
        let analysis = Fixture::new(&text).analyze();
        let fix = silencing_fix(&analysis.file, &analysis.diagnostics()[0].diagnostic).unwrap();
        text = apply_fixes(&text, [&fix]).0;
        assert_eq!(problems(&text).len(), left, "{text}");
    }
    assert!(
        text.contains("\n    // shaderlens-ignore-next-line: swizzle, truncation\n"),
        "{text}"
    );
}

#[test]
fn no_comment_is_put_inside_a_continued_line() {
    let text = pixel("", "return \\\nuv.z;");
    assert!(silencing_fix(&SourceFile::new("a", text.as_str()), &only(&text)).is_none());
}
