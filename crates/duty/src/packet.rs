//! The channels' messages in one packet.

pub const ID_BYTES: usize = 4;

pub const SPECIFICATION: &str = "\
A packet starts with the device's 4-byte id. With one channel, the rest is its message.
With several, their messages follow in order. Unless every one has the method's usual
length, a length byte for each channel comes first, which is 0 for a channel that says
nothing; a last zero byte is added if the packet would otherwise have the usual length.";

/// What follows the id.
pub fn pack(messages: &[Vec<u8>], usual_bytes: usize, body: &mut Vec<u8>) {
    let is_plain = messages.len() == 1 || messages.iter().all(|one| one.len() == usual_bytes);
    let start = body.len();
    if !is_plain {
        let length = |one: &Vec<u8>| u8::try_from(one.len()).expect("a message is under 256 bytes");
        body.extend(messages.iter().map(length));
    }
    body.extend(messages.iter().flatten());
    if !is_plain && body.len() - start == messages.len() * usual_bytes {
        body.push(0);
    }
}

/// Each channel's message, which may be empty.
pub fn unpack(body: &[u8], channels: usize, usual_bytes: usize) -> impl Iterator<Item = &[u8]> {
    let is_plain = channels == 1 || body.len() == channels * usual_bytes;
    let (lengths, mut rest) = body.split_at(if is_plain { 0 } else { channels });
    (0..channels).map(move |channel| {
        let length = lengths.get(channel).map_or(body.len() / channels, |&bytes| bytes.into());
        rest.split_off(..length).unwrap_or_default()
    })
}
