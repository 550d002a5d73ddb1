//! Gives a compiled program a stack deep enough for a right recursive solution.
//!
//! On Linux the launcher's resource limit does it, and on macOS a flag for the linker.

use std::path::Path;
use std::{fs, io};

use tiltile_lang::toolchain::STACK_BYTES;

/// Linkers for Windows each spell the flag their own way, but all write the same header.
pub fn enlarge(executable: &Path) -> io::Result<()> {
    if !cfg!(windows) || !executable.exists() {
        return Ok(());
    }
    let mut image = fs::read(executable)?;
    reserve_stack(&mut image).map_or(Ok(()), |()| fs::write(executable, image))
}

fn reserve_stack(image: &mut [u8]) -> Option<()> {
    const HEADER_POINTER: usize = 0x3c;
    const OPTIONAL_HEADER: usize = 24;
    const STACK_RESERVE: usize = OPTIONAL_HEADER + 72;
    let start = u32::from_le_bytes(*image.get(HEADER_POINTER..)?.first_chunk()?);
    let header = image.get_mut(start as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    // A 32-bit program has only 2 GB of addresses, and each of its threads reserves this much.
    let is_32_bit = header.get(OPTIONAL_HEADER..)?.starts_with(&[0x0b, 0x01]);
    let bytes = if is_32_bit { STACK_BYTES / 4 } else { STACK_BYTES };
    *header.get_mut(STACK_RESERVE..)?.first_chunk_mut()? = bytes.to_le_bytes();
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_reserve_of_a_real_header_changes() {
        let mut image = vec![0; 512];
        assert_eq!(reserve_stack(&mut image), None);
        image[0x3c] = 0x80;
        image[0x80..0x84].copy_from_slice(b"PE\0\0");
        image[0x98..0x9a].copy_from_slice(&[0x0b, 0x02]);
        let mut wanted = image.clone();
        wanted[0xe3] = 0x20;
        assert_eq!(reserve_stack(&mut image), Some(()));
        assert_eq!(image, wanted);
        assert_eq!(reserve_stack(&mut image[..0xe2]), None);
    }
}
