use std::path::Path;

use super::load;

#[test]
fn no_damage_to_an_exported_room_causes_a_panic() {
    let bytes = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/blender-room/room.glb"))
        .unwrap();
    let json_end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let digits: Vec<_> =
        (20..json_end).filter(|&at| bytes[at].is_ascii_digit() && b":[,".contains(&bytes[at - 1])).collect();
    let mut refused = 0;
    for &at in &digits {
        let mut damaged = bytes.clone();
        damaged[at] = if bytes[at] == b'9' { b'1' } else { b'9' };
        refused += usize::from(crate::source::glb::File::parse(&damaged).and_then(|file| load::load(&file)).is_err());
    }
    assert!(0 < refused && refused < digits.len());
}
