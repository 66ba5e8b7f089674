//! The least that writes a PDF with grids in it.

use std::fmt::Write;

use crate::Board;

/// The side of a grid, in points. A page has room for two across and three down.
pub const GRID: f64 = 216.0;

/// An A4 document whose `pages` draw with these operators. The font `/F` is Helvetica.
pub fn document(pages: &[String]) -> Vec<u8> {
    let kids: Vec<_> = (0..pages.len()).map(|nth| format!("{} 0 R", 3 + 2 * nth)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!(
            "<< /Type /Pages /Count {} /Kids [{}] /MediaBox [0 0 595 842] /Resources << /Font << \
            /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
            pages.len(),
            kids.join(" ")
        ),
    ];
    for page in pages {
        objects
            .push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{page}\nendstream", page.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(&objects) {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        writeln!(file, "{number} 0 obj\n{object}\nendobj").unwrap();
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    format!("{file}xref\n0 {size}\n{table}{trailer}").into()
}

/// Draws `words` from a point, in a font of this `size`.
pub fn text(words: &str, [x, y]: [f64; 2], size: f64) -> String {
    format!("BT /F {size:.1} Tf {x:.1} {y:.1} Td ({words}) Tj ET\n")
}

/// Draws `board` up and to the right of the origin.
pub fn grid(board: &Board) -> String {
    let (side, mut page) = (board.size(), String::new());
    let (pitch, (rows, columns)) =
        (GRID / side as f64, board.rules().box_shape().unwrap_or((side, side)));
    for line in 0..=side {
        let [across, down] = [rows, columns].map(|each| if line % each == 0 { 1.5 } else { 0.4 });
        let at = line as f64 * pitch;
        writeln!(page, "{across} w 0 {at} m {GRID} {at} l S {down} w {at} 0 m {at} {GRID} l S")
            .unwrap();
    }
    for (nth, value) in board.values().iter().enumerate().filter(|&(_, &value)| value > 0) {
        let value = value.to_string();
        let x = (nth % side) as f64 + 0.5 - 0.16 * value.len() as f64;
        page += &text(&value, [x * pitch, GRID - ((nth / side) as f64 + 0.7) * pitch], 0.6 * pitch);
    }
    page
}

/// Moves a `drawing` to the place of the grid at `nth` on a page of six.
pub fn placed(drawing: &str, nth: usize) -> String {
    format!("q 1 0 0 1 {} {} cm\n{drawing}Q\n", 60 + nth % 2 * 260, 570 - nth / 2 * 260)
}

/// A book with so many `boards` on each page, each under its caption.
pub fn book(boards: &[(String, Board)], per_page: usize) -> Vec<u8> {
    let draw = |(nth, (caption, board)): (usize, &(String, Board))| {
        placed(&(text(caption, [0.0, GRID + 8.0], 12.0) + &grid(board)), nth)
    };
    document(&Vec::from_iter(
        boards.chunks(per_page).map(|page| page.iter().enumerate().map(draw).collect()),
    ))
}
