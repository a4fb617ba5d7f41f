//! What a shell and its terminal get from the program.

use crate::common::{Folder, outcome};

#[test]
fn usage_errors_spell_out_what_would_steer_the_terminal() {
    let folder = Folder::with_knight();
    let name = "a\u{1b}]0;title\u{7}\u{9b}2J\r\u{202e}b";
    let flag = format!("--{name}");
    let output = format!("{name}.txt");
    let cases: [&[&str]; 5] = [
        &["info", "knight.x", name],
        &["info", &flag],
        &["render", "knight.x", "-o", &output],
        &["render", "knight.x", "-o", "a.png", "--size", name],
        &["convert", "knight.x", "-o", "out", "--to", name],
    ];
    for arguments in cases {
        // Without colours, clap drops some sequences by itself.
        let mut command = folder.command("");
        let (_, message) = outcome(command.args(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), 2);
        assert!(message.contains(r"a\u{1b}]0;title\u{7}\u{9b}2J\u{d}\u{202e}b"), "{message:?}");
        assert!(!message.contains(['\u{7}', '\u{9b}', '\r', '\u{202e}']), "{message:?}");
    }
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (script, _) = folder.run(&format!("completions {shell}"), 0);
        assert!(script.contains("convert") && script.contains("turntable"), "{shell}");
    }
    folder.assert_refuses("completions cmd", 2, "powershell");
}
