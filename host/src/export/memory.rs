//! Holding a module to the limit on memory. A browser has no limiter, but obeys the maximum that a module declares.

use multicart_engine::limits::WORKER_MEMORY;
use wasmparser::{BinaryReaderError, Parser, Payload};

const PAGE: usize = 1 << 16;
const MEMORY_SECTION: u8 = 5;
const HAS_MAXIMUM: u8 = 1;

/// The same module, whose memory cannot grow past the limit.
pub fn limited(module: &[u8]) -> Result<Vec<u8>, BinaryReaderError> {
    let most = (WORKER_MEMORY / PAGE) as u64;
    // The first section follows the magic number and the version.
    let mut start = 8;
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        let Some((_, contents)) = payload.as_section() else { continue };
        if let Payload::MemorySection(memories) = payload {
            let memories = memories.into_iter().map(|memory| {
                memory.map(|it| (HAS_MAXIMUM, it.initial, it.maximum.unwrap_or(most).min(most)))
            });
            // Postcard writes numbers and lists as WebAssembly does.
            let memories = postcard::to_stdvec(&memories.collect::<Result<Vec<_>, _>>()?);
            let section =
                memories.and_then(|it| postcard::to_stdvec(&(MEMORY_SECTION, it))).unwrap_or_default();
            return Ok([&module[..start], &section, &module[contents.end..]].concat());
        }
        start = contents.end;
    }
    Ok(module.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memory_keeps_its_own_maximum_only_if_that_is_within_the_limit() {
        let module =
            |memory| wat::parse_str(format!("(module (func) (memory {memory}) (data (i32.const 0) \"a\"))"));
        for (declared, held) in [("200", "200 8192"), ("1 65536", "1 8192"), ("1 2", "1 2")] {
            assert_eq!(limited(&module(declared).unwrap()).unwrap(), module(held).unwrap(), "{declared}");
        }
    }
}
