//! The GLB container. The fuzz targets share this.

pub fn join(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let mut text = json.to_vec();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len()), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(binary.len()), b"BIN\0", binary].concat()
}
