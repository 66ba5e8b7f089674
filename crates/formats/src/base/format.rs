//! The name of a format. Which formats there are is known to the table in `read/mod.rs` alone.

/// A family of layouts. It parses from its lower-case [name](Format::names).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(pub(crate) &'static str);

#[expect(non_upper_case_globals, reason = "they are used as the variants of an enum are")]
impl Format {
    /// One board per line, perhaps among other fields.
    pub const Lines: Self = Self("lines");
    /// Text grids, Markdown tables, `.sdk` files and pasted code.
    pub const Grid: Self = Self("grid");
    /// A table or a sheet, with commas, semicolons or tabs.
    pub const Csv: Self = Self("csv");
    /// JSON and JSON Lines.
    pub const Json: Self = Self("json");
    /// XML, such as OpenSudoku's.
    pub const Xml: Self = Self("xml");
    /// YAML.
    pub const Yaml: Self = Self("yaml");
    /// A NumPy array.
    pub const Npy: Self = Self("npy");
    /// A Parquet table.
    pub const Parquet: Self = Self("parquet");
    /// A PDF whose grids are drawn with lines and text.
    pub const Pdf: Self = Self("pdf");
    /// An Excel workbook.
    pub const Xlsx: Self = Self("xlsx");
}
