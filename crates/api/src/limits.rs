//! Limits on what crosses the wire. docs/limits.md lists every limit.

use std::ops::RangeInclusive;

pub const ACCOUNT_NAME_CHARACTERS: RangeInclusive<usize> = 2..=32;
pub const PASSWORD_CHARACTERS: RangeInclusive<usize> = 8..=256;
pub const TOKEN_LABEL_CHARACTERS: usize = 60;
pub const REALM_NAME_CHARACTERS: usize = 60;
pub const REALM_DESCRIPTION_CHARACTERS: usize = 300;
pub const COMMUNITY_LINK_CHARACTERS: usize = 300;
pub const SEARCH_CHARACTERS: usize = 60;
pub const IDEMPOTENCY_KEY_CHARACTERS: usize = 128;
pub const LIST_LENGTH: usize = 500;
pub const BODY_BYTES: usize = 64 * 1024;
pub const REPORT_BYTES: usize = 4 * 1024;
pub const NOTE_CHARACTERS: usize = 500;
pub const SERVICES_PER_HOST: usize = 16;
/// Of a host, a service or a webhook.
pub const LABEL_CHARACTERS: usize = 60;
pub const RETENTION_DAYS: RangeInclusive<u32> = 3..=30;
pub const BACKUP_EVERY_HOURS: RangeInclusive<u32> = 0..=720;
pub const BACKUPS_KEPT: RangeInclusive<u32> = 1..=100;
/// Of a report, or of what staff do to a player.
pub const REASON_CHARACTERS: usize = 300;
pub const MUTE_MINUTES: RangeInclusive<u32> = 0..=43_200;
pub const SIGN_UP_LINK_USES: RangeInclusive<u32> = 1..=100;
pub const WHISPER_CHARACTERS: usize = 500;
pub const MODEL_NAME_CHARACTERS: usize = 200;
pub const API_KEY_CHARACTERS: usize = 2_000;
pub const RESIDENT_MEMORIES: RangeInclusive<u32> = 1..=50;
pub const HERO_MEMORIES: RangeInclusive<u32> = 1..=100;
pub const RESIDENT_TOKENS: RangeInclusive<u32> = 64..=2_048;
pub const HERO_TOKENS: RangeInclusive<u32> = 64..=4_096;
pub const CALLS_PER_HOUR: RangeInclusive<u32> = 1..=10_000;
pub const TOKENS_PER_DAY: RangeInclusive<u32> = 1_000..=1_000_000_000;
pub const CALLS_AT_ONCE: RangeInclusive<u32> = 1..=16;
pub const CALL_SECONDS: RangeInclusive<u32> = 1..=300;
pub const GAME_COMMAND_CHARACTERS: usize = 1_000;
pub const STORM_BOSSES: usize = 10_000;
pub const STORM_SPAWNS: usize = 10_000;
pub const STORM_ID_CHARACTERS: usize = 256;
pub const STORM_LEVELS: RangeInclusive<u32> = 1..=10_000;
/// Of the few commands that may be large: from staff, and from anyone else.
pub const LARGE_BODY_BYTES: usize = 8 << 20;
pub const PLAYERS_LARGE_BODY_BYTES: usize = 3 << 20;
pub const TRIAL_RUNS: u32 = 200;
pub const BORROWED_ABILITIES: usize = 3;
pub const STORM_ABILITIES: usize = 2;
pub const ITEMS: usize = 80;
