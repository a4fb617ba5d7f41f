//! What a shell and its terminal get from the program.

use crate::common::{Folder, outcome, project};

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

#[test]
fn the_thumbnailer_s_command_draws_the_model_on_a_clear_square() {
    let entry = std::fs::read_to_string(project("packaging/linux/xplay.thumbnailer")).unwrap();
    let command = entry.lines().find_map(|line| line.strip_prefix("Exec=xplay ")).unwrap();
    let folder = Folder::with_knight();
    folder.run(&command.replace("%i", "knight.x").replace("%o", "small.png").replace("%s", "128"), 0);
    let picture = folder.image("small.png");
    assert_eq!(picture.dimensions(), (128, 128));
    assert_eq!([picture[(0, 0)][3], picture[(64, 64)][3]], [0, 255]);
}
