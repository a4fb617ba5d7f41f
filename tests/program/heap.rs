//! Only a long job has huge pages. Each run is looked at while it waits for its output to be read.

use std::io::Read;
use std::process::{Child, Stdio};

use crate::common::*;

fn may_have_huge_pages(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.lines().any(|line| line == "THP_enabled:\t1")
}

fn has_them_while_it_writes(mut program: Child, mut output: impl Read) -> bool {
    const MORE_THAN_A_PIPE_HOLDS: usize = 64 << 10;
    output.read_exact(&mut [0]).unwrap();
    let has_them = may_have_huge_pages(program.id());
    assert!(output.read_to_end(&mut Vec::new()).unwrap() > MORE_THAN_A_PIPE_HOLDS);
    assert!(program.wait().unwrap().success());
    has_them
}

#[test]
fn one_model_is_converted_without_huge_pages() {
    let folder = Folder::with_knight();
    outcome(std::process::Command::new("mkfifo").arg(folder.path("pipe.x")), 0);
    let program = folder.command("convert knight.x -o pipe.x").spawn().unwrap();
    assert!(!has_them_while_it_writes(program, std::fs::File::open(folder.path("pipe.x")).unwrap()));
}

#[test]
fn a_folder_is_checked_with_them_where_they_are_allowed() {
    let folder = Folder::with(&[]);
    for number in 0..500 {
        folder.write(&format!("models/{number:0100}.x"), crate::files::square(""));
    }
    let mut program = folder.command("check models --json").stdout(Stdio::piped()).spawn().unwrap();
    let output = program.stdout.take().unwrap();
    assert_eq!(has_them_while_it_writes(program, output), may_have_huge_pages(std::process::id()));
}
