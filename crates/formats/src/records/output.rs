//! What takes the records that are found.

use crate::base::error::Fault;
use crate::base::reading::{Reading, Role};
use crate::records::raw_record::RawRecord;

pub(crate) trait Output {
    /// Takes a record, or the reason why what stands in its place is none.
    fn record(&mut self, record: Result<RawRecord, Fault>);

    /// Takes a reason why the input can have no full verdict, which is no record's alone.
    fn refuse(&mut self, fault: Fault);

    /// The account of how the input is being read.
    fn reading(&mut self) -> &mut Reading;

    /// Hears what a column or a key is taken for.
    fn note_column(&mut self, role: Role, name: &[u8]);
}
