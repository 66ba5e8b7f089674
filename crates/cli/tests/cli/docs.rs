//! Runs every `console` example in the manual.

use crate::Folder;

#[test]
fn the_examples_print_what_the_pages_say() {
    let root = std::path::Path::new("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for example in text.split("```console\n$ sudoku-check ").skip(1) {
            let (arguments, expected) =
                example.split("```").next().unwrap().split_once('\n').unwrap();
            let output = Folder::with(&[]).command(arguments).current_dir(root).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{}", page.display());
            count += 1;
        }
    }
    assert!(count >= 5);
}
