//! NumPy's `.npy` arrays of whole numbers. Nothing is ever unpickled.

pub(super) mod array;
mod dtype;
pub(super) mod header;
pub(super) mod records;
pub(super) mod stream;

use crate::base::error::Error;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;
use array::BoardArray;
use header::Header;
use records::SideBySide;
use stream::ArrayStream;

pub(super) fn read(mut source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("npy");
    let header = Header::read(&source.sample[..])?;
    let array = BoardArray::new(&header, tasks.options)?;
    let alone = SideBySide { arrays: vec![array], has_solutions: false, medium: array.medium() };
    source.skip(header.len);
    let Some(data) = source.file.take() else {
        let cap = source.cap();
        let mut stream = ArrayStream::new(array, source.into_stream(), cap)?;
        alone.read_streams(std::slice::from_mut(&mut stream), tasks)?;
        return stream.finish();
    };
    let len = data.len();
    tasks.spawn_ranges(
        array.whole_boards(len),
        array.boards_per_chunk(),
        move |boards, bytes, sink| {
            array.load(&data, boards.clone(), bytes)?;
            alone.read(boards.start, &[bytes], sink)
        },
    )?;
    array.check_len(len)
}
