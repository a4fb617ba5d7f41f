//! From a time to a cell.

use xplay::Flipbook;

fn indices(book: &Flipbook, seconds: &[f64]) -> Vec<usize> {
    seconds.iter().map(|&seconds| book.cell_at(seconds).index).collect()
}

#[test]
fn a_sheet_reads_across_then_down_and_skips_the_unused_cells() {
    let book = Flipbook::sheet([30, 8], [3, 2], Some(5), 0.1).unwrap();
    let corners: Vec<_> = (0..6).map(|step| book.cell_at(0.1 * f64::from(step)).rectangle).collect();
    assert_eq!(corners, [[0, 0], [10, 0], [20, 0], [0, 4], [10, 4], [0, 0]].map(|[left, top]| [left, top, 10, 4]));
}

#[test]
fn it_wraps_at_both_ends_or_holds() {
    let book = Flipbook::images(&[[1, 1]; 3], 0.1).unwrap();
    let seconds = [-0.01, 0.0, 0.1, 0.299, 0.3];
    assert_eq!(indices(&book, &seconds), [2, 0, 1, 2, 0]);
    assert_eq!(indices(&book.clone().reversed(), &seconds), [0, 2, 1, 0, 2]);
    assert_eq!(indices(&book.once(), &seconds), [0, 0, 1, 2, 2]);
}

#[test]
fn it_does_not_drift_in_a_year() {
    let book = Flipbook::images(&[[1, 1]; 7], 0.1).unwrap();
    for step in 315_360_000..315_360_020 {
        assert_eq!(book.cell_at(step as f64 / 10.0).index, step % 7);
    }
}

#[test]
fn errors_say_what_to_change() {
    for (outcome, advice) in [
        (Flipbook::sheet([30, 8], [4, 2], None, 0.1), "1, 2, 3, 5, 6, 10, 15, 30"),
        (Flipbook::sheet([30, 8], [0, 2], None, 0.1), "change"),
        (Flipbook::sheet([30, 8], [3, 2], Some(7), 0.1), "fewer frames"),
        (Flipbook::sheet([30, 8], [3, 2], None, 0.0), "above 0"),
        (Flipbook::images(&[[1, 1]], -1.0), "above 0"),
        (Flipbook::images(&[], 0.1), "at least one"),
    ] {
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
