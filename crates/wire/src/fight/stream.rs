//! Pictures one after another: the first whole, and each of the rest as what changed.
//!
//! A body is a list of keys, each but a removal with the difference of its row. The heading's comes
//! first. A whole picture is the difference from nothing.

use std::sync::Arc;

use combat::{
    fight::{ActorId, Event},
    view::{Figure, Own},
};

use super::{
    Picture,
    cells::{Row, put, put_difference, take, take_difference},
    events, figures,
    surroundings::{read_heading, read_own, read_patches, write_heading, write_own, write_patches},
};
use crate::Garbled;

const WHOLE_HEADING: u64 = 0;
const HEADING: u64 = 1;
const PATCHES: u64 = 2;
const OWN: u64 = 3;
const EVENT: u64 = 4;
const REMOVAL: u64 = 5;
/// Plus the figure's id.
const FIGURE: u64 = 6;

/// Whether a body can be read with none before it.
pub fn is_whole(body: &[u8]) -> bool {
    body.first() == Some(&(WHOLE_HEADING as u8))
}

/// One audience's stream. Pictures are shared, so a seat's own share is given apart.
#[derive(Default)]
pub struct Encoder {
    last: Option<Arc<Picture>>,
    own: Option<Own>,
    rows: [Row; 2],
}

impl Encoder {
    /// The next body will be whole.
    pub fn start_again(&mut self) {
        (self.last, self.own) = (None, None);
    }

    /// Whether there is anything to tell but the time.
    pub fn differs(&self, Picture { view, party }: &Picture, own: Option<&Own>) -> bool {
        self.last.as_deref().is_none_or(|last| {
            last.view.figures != view.figures
                || last.view.patches != view.patches
                || last.view.progress != view.progress
                || last.party != *party
                || self.own.as_ref() != own
        })
    }

    pub fn encode<'a>(
        &mut self,
        picture: &Arc<Picture>,
        own: Option<Own>,
        told: impl IntoIterator<Item = &'a Event>,
        out: &mut Vec<u8>,
    ) {
        let last = self.last.replace(picture.clone());
        let (last, view) = (last.as_deref(), &picture.view);
        let mut body = Body { rows: &mut self.rows, out };
        let key = if last.is_some() { HEADING } else { WHOLE_HEADING };
        body.put(key, last, &**picture, write_heading);

        let (were, patches) = last
            .map_or((&[][..], &[][..]), |last| (&last.view.figures[..], &last.view.patches[..]));
        if patches != view.patches {
            body.put(PATCHES, Some(patches), &view.patches[..], write_patches);
        }
        if self.own != own {
            body.put(OWN, Some(self.own.as_ref()), own.as_ref(), write_own);
            self.own = own;
        }
        body.put_figures(were, &view.figures);
        for event in told {
            body.put(EVENT, None, event, |event, row| events::write(event, view.tick, row));
        }
    }
}

struct Body<'a> {
    rows: &'a mut [Row; 2],
    out: &'a mut Vec<u8>,
}

impl Body<'_> {
    fn put<T>(&mut self, key: u64, old: Option<T>, new: T, write: impl Fn(T, &mut Row)) {
        let [old_row, new_row] = self.rows;
        old_row.clear();
        new_row.clear();
        old.into_iter().for_each(|old| write(old, old_row));
        write(new, new_row);
        put(self.out, key);
        put_difference(self.out, old_row, new_row);
    }

    /// Both lists are in the order of their slots.
    fn put_figures(&mut self, were: &[Figure], are: &[Figure]) {
        let mut were = were.iter().peekable();
        for figure in are {
            let is_passed =
                |was: &&Figure| was.id != figure.id && was.id.slot() <= figure.id.slot();
            while let Some(gone) = were.next_if(is_passed) {
                put(self.out, (REMOVAL, gone.id.0));
            }
            let was = were.next_if(|was| was.id == figure.id);
            if was != Some(figure) {
                self.put(FIGURE + u64::from(figure.id.0), was, figure, figures::write);
            }
        }
        were.for_each(|gone| put(self.out, (REMOVAL, gone.id.0)));
    }
}

#[derive(Clone, Default)]
pub struct Decoder {
    picture: Option<Picture>,
}

impl Decoder {
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// Brings the picture up to date, and returns what happened on the way. After a fault there is
    /// no picture until a whole one comes.
    pub fn decode(&mut self, mut body: &[u8]) -> Result<Vec<Event>, Garbled> {
        let (bytes, mut row) = (&mut body, Row::new());
        let last = match (self.picture.take(), take(bytes)?) {
            (_, WHOLE_HEADING) => None,
            (Some(last), HEADING) => Some(last),
            _ => return Err(Garbled),
        };
        last.iter().for_each(|last| write_heading(last, &mut row));
        take_difference(bytes, &mut row)?;
        let mut picture = read_heading(&row)?;
        let view = &mut picture.view;
        if let Some(Picture { view: last, .. }) = last {
            (view.figures, view.patches, view.own) = (last.figures, last.patches, last.own);
        }

        let mut told = Vec::new();
        while !bytes.is_empty() {
            row.clear();
            match take(bytes)? {
                PATCHES => {
                    write_patches(&view.patches, &mut row);
                    take_difference(bytes, &mut row)?;
                    view.patches = read_patches(&row)?;
                }
                OWN => {
                    write_own(view.own.as_ref(), &mut row);
                    take_difference(bytes, &mut row)?;
                    view.own = read_own(&row)?;
                }
                EVENT => {
                    take_difference(bytes, &mut row)?;
                    told.extend(events::read(&row, view.tick));
                }
                REMOVAL => {
                    let gone = ActorId(take(bytes)?);
                    view.figures.retain(|figure| figure.id != gone);
                }
                key => {
                    let id = key.checked_sub(FIGURE).and_then(|id| id.try_into().ok());
                    change_figure(&mut view.figures, ActorId(id.ok_or(Garbled)?), bytes, &mut row)?;
                }
            }
        }
        self.picture = Some(picture);
        Ok(told)
    }
}

fn change_figure(
    all: &mut Vec<Figure>,
    id: ActorId,
    bytes: &mut &[u8],
    row: &mut Row,
) -> Result<(), Garbled> {
    let found = all.binary_search_by_key(&id.slot(), |figure| figure.id.slot());
    found.into_iter().for_each(|index| figures::write(&all[index], row));
    take_difference(bytes, row)?;
    let figure = figures::read(id, row)?;
    match found {
        Ok(index) => all[index] = figure,
        Err(index) => all.insert(index, figure),
    }
    Ok(())
}
