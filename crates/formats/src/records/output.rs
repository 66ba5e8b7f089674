//! What takes the records that are found.

use crate::base::error::Fault;
use crate::base::labels::Labels;
use crate::base::place::Pos;
use crate::base::reading::Reading;
use crate::base::record::{Strength, Unchecked};
use crate::base::role::Role;
use crate::base::value::Value;
use crate::records::raw_record::RawRecord;

pub(crate) trait Output {
    /// Takes a record, or the reason why what stands in its place is none.
    fn record(&mut self, record: Result<RawRecord, Fault>);

    /// Takes a reply that stands for a record, in an input of answers alone.
    fn reply(&mut self, _reply: &Value, _labels: Labels) {}

    /// Takes a reason why the input can have no full verdict, which is no record's alone.
    fn refuse(&mut self, fault: Fault) {
        self.record(Err(fault));
    }

    /// Takes the signs of other rules at `pos`, which are no one record's.
    fn loose_signs(&mut self, pos: Pos, unchecked: Unchecked) {
        self.reading().unchecked += 1;
        if unchecked.strength == Strength::Strong {
            self.refuse(unchecked.fault(pos));
        }
    }

    /// Hears of a line of text at `pos`, which may be the title of the next record.
    fn line_above(&mut self, _text: &[u8], _pos: Pos) {}

    /// The account of how the input is being read.
    fn reading(&mut self) -> &mut Reading;

    /// Hears what a column or a key is taken for.
    fn note_column(&mut self, _role: Role, _name: &[u8]) {}
}
