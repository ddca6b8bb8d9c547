//! The pieces that several pages share.

pub mod described;
pub mod entries;
mod feed;
pub mod files;
mod flow;
pub mod forms;
mod map;
mod overlays;
mod pager;
mod panel;
mod parties;
mod people;
mod personality;
mod rows;
pub mod runs;
mod steady;
mod time;

pub use feed::{Feed, FeedPager, KindTabs, kind_glyph};
pub(crate) use flow::part;
pub use flow::{each, each_fixed, optional, redraw, when};
pub use map::{Camera, LiveMap, MapTabs, Whereabouts};
pub use overlays::{DialogHost, Overlays, ToastHost, overlays};
pub use pager::{NumberedPager, OlderPager};
pub use panel::{
    Badge, Empty, Folded, Glyph, Icon, Meter, PageHead, Panel, Tab, badge, count, facts,
};
pub use parties::{Parties, PartyCard};
pub use people::{
    Crest, Crests, Person, ResidentLink, Words, ZoneLink, noted, people, profile, residents_where,
    trust_tint,
};
pub use personality::PersonalityView;
pub use rows::{request, tallies};
pub use steady::{steady, steady_feed};
pub use time::{Ago, Date, clock_time, date, day, hour, minutes};
