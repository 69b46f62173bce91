//! Snapshots of what users read. `INSTA_UPDATE=always cargo test --test product wording` rewrites them.
//!
//! They record our opinion, not the truth: read each difference before you accept it.

mod diagnostics;
mod hovers;

#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}
