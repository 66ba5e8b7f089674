//! Decompresses pages, up to a limit. The library would take as much memory as a page asks for.

use std::io::{self, Read};

use parquet::basic::Compression;
use parquet::column::page::Page;

/// No LZ4 block unpacks to more than this many times its size.
const LZ4_RATIO: usize = 255;
const LZ4_FRAME_MAGIC: &[u8] = b"\x04\x22\x4d\x18";
/// The size of brotli's input buffer, as its own tools have it.
const BROTLI_BUFFER: usize = 4096;

/// `page` with its values unpacked, or `None` if they take more than `most` bytes.
pub(super) fn unpack_page(
    codec: Compression,
    mut page: Page,
    most: usize,
) -> io::Result<Option<Page>> {
    let (buffer, levels_len) = match &mut page {
        Page::DataPageV2 { is_compressed: false, .. } => return Ok(Some(page)),
        Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
            (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
        }
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
    };
    if codec != Compression::UNCOMPRESSED && buffer.len() > levels_len {
        let (levels, packed) = buffer.split_at(levels_len);
        let Some(mut bytes) = unpack(codec, packed, most)? else { return Ok(None) };
        bytes.splice(..0, levels.iter().copied());
        *buffer = bytes.into();
    }
    Ok(Some(page))
}

fn unpack(codec: Compression, packed: &[u8], most: usize) -> io::Result<Option<Vec<u8>>> {
    match codec {
        Compression::SNAPPY if snap::raw::decompress_len(packed)? > most => Ok(None),
        Compression::SNAPPY => Ok(Some(snap::raw::Decoder::new().decompress_vec(packed)?)),
        Compression::GZIP(_) => read(flate2::bufread::MultiGzDecoder::new(packed), most),
        Compression::BROTLI(_) => read(brotli::Decompressor::new(packed, BROTLI_BUFFER), most),
        Compression::ZSTD(_) => read(zstd::Decoder::with_buffer(packed)?, most),
        // Writers have meant three things by this name: a frame, Hadoop's blocks, or one block.
        Compression::LZ4 if packed.starts_with(LZ4_FRAME_MAGIC) => {
            read(lz4_flex::frame::FrameDecoder::new(packed), most)
        }
        Compression::LZ4 => lz4(&hadoop_blocks(packed).unwrap_or(vec![packed]), most),
        Compression::LZ4_RAW => lz4(&[packed], most),
        Compression::UNCOMPRESSED | Compression::LZO => Err(io::ErrorKind::Unsupported.into()),
    }
}

fn read(decoder: impl Read, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    decoder.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= most).then_some(bytes))
}

fn lz4(blocks: &[&[u8]], most: usize) -> io::Result<Option<Vec<u8>>> {
    let packed: usize = blocks.iter().map(|block| block.len()).sum();
    // The part of this that is never written takes no memory.
    let (mut bytes, mut len) = (vec![0; most.min(packed.saturating_mul(LZ4_RATIO))], 0);
    for block in blocks {
        len += match lz4_flex::block::decompress_into(block, &mut bytes[len..]) {
            Err(lz4_flex::block::DecompressError::OutputTooSmall { .. }) => return Ok(None),
            unpacked => unpacked.map_err(io::Error::other)?,
        };
    }
    bytes.truncate(len);
    bytes.shrink_to_fit();
    Ok(Some(bytes))
}

/// The blocks in `packed`, if each comes after its unpacked and its packed length.
fn hadoop_blocks(mut packed: &[u8]) -> Option<Vec<&[u8]>> {
    let mut blocks = Vec::new();
    while !packed.is_empty() {
        let (len, rest) = packed.get(size_of::<u32>()..)?.split_first_chunk()?;
        let (block, rest) = rest.split_at_checked(u32::from_be_bytes(*len) as usize)?;
        blocks.push(Some(block).filter(|block| !block.is_empty())?);
        packed = rest;
    }
    Some(blocks)
}
