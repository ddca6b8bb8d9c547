//! A WDBC file: a header of 20 bytes, records of 4-byte fields, and a block of strings.
//!
//! Its header is held against the file's real length before anything is allocated. The `wow_dbc`
//! crate allocates whatever a header claims, and takes no Spell.dbc with more than 234 fields.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use parts::size_in_words;

const HEADER_BYTES: usize = 20;
/// A 3.3.5a Spell.dbc has under 50 MiB.
const MOST_BYTES: u64 = 256 << 20;

pub struct Dbc {
    body: Vec<u8>,
    record_bytes: usize,
    strings_at: usize,
    /// Where each record starts, by its id.
    starts: BTreeMap<u32, usize>,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    fields: &'a [[u8; 4]],
    strings: &'a [u8],
}

impl Dbc {
    /// The error is the cause, to follow the file's name.
    pub fn open(path: &Path, least_fields: u64) -> Result<Self, String> {
        let unreadable = |error: std::io::Error| format!("it cannot be read: {error}");
        let mut file = File::open(path).map_err(unreadable)?;
        let (length, mut header) = (file.metadata().map_err(unreadable)?.len(), [0; HEADER_BYTES]);
        if length < HEADER_BYTES as u64 {
            return Err(format!(
                "it is truncated: it has {length} bytes, and a header takes {HEADER_BYTES}"
            ));
        }
        file.read_exact(&mut header).map_err(unreadable)?;
        let [records, fields, record_bytes, string_bytes] =
            [1, 2, 3, 4].map(|word| u64::from(u32::from_le_bytes(header.as_chunks().0[word])));
        let claimed = records * record_bytes + string_bytes;
        if !header.starts_with(b"WDBC") {
            return Err(
                "it does not start with `WDBC`. Use the files of a 3.3.5a client".to_owned()
            );
        } else if claimed > length - HEADER_BYTES as u64 {
            return Err(format!(
                "it is truncated: its header claims {claimed} bytes of data, and the file has {length}"
            ));
        } else if claimed > MOST_BYTES {
            return Err(format!("it is over the limit of {}", size_in_words(MOST_BYTES)));
        } else if fields < least_fields {
            return Err(format!(
                "it has {fields} fields, and that of a 3.3.5a client has {least_fields} or more"
            ));
        } else if record_bytes != fields * 4 {
            return Err(format!(
                "its records have {record_bytes} bytes, which is not 4 for each of {fields} fields"
            ));
        }
        let mut body = vec![0; claimed as usize];
        file.read_exact(&mut body).map_err(unreadable)?;
        let (record_bytes, strings_at) = (record_bytes as usize, (claimed - string_bytes) as usize);
        let id_at = |start: usize| (u32::from_le_bytes(body[start..].as_chunks().0[0]), start);
        let starts = (0..strings_at).step_by(record_bytes).map(id_at).collect();
        Ok(Self { body, record_bytes, strings_at, starts })
    }

    pub fn record(&self, id: u32) -> Option<Record<'_>> {
        let fields = self.body[*self.starts.get(&id)?..][..self.record_bytes].as_chunks().0;
        Some(Record { fields, strings: &self.body[self.strings_at..] })
    }
}

/// A field must be one of those that its file was opened for.
impl Record<'_> {
    pub fn number(self, field: usize) -> u32 {
        u32::from_le_bytes(self.fields[field])
    }

    pub fn signed(self, field: usize) -> i32 {
        self.number(field).cast_signed()
    }

    /// 0 if it is no number.
    pub fn real(self, field: usize) -> f64 {
        Some(f32::from_bits(self.number(field))).filter(|it| it.is_finite()).unwrap_or(0.0).into()
    }

    /// Up to `most` characters, on one line.
    pub fn text(self, field: usize, most: usize) -> String {
        let rest = self.strings.get(self.number(field) as usize..).unwrap_or_default();
        let bytes =
            Vec::from_iter(rest.iter().copied().take(4 * most).take_while(|&byte| byte != 0));
        String::from_utf8_lossy(&bytes)
            .trim()
            .chars()
            .filter(|it| !it.is_control())
            .take(most)
            .collect()
    }
}
