//! Who has had the recent turns and talk. A step counts for whoever sent it, and for nobody else.

use api::{
    AccountId,
    views::{LineKind, SpotlightShare},
};

use crate::{Names, Sender, Table};

const HALF_LIFE_SECONDS: u64 = 180;
/// What is left after each twelfth of a half-life, in thousandths.
const FADING: [u64; 12] = [1_000, 944, 891, 841, 794, 749, 707, 667, 630, 595, 561, 530];
const HALF_LIVES_COUNTED: u64 = 16;

impl Table {
    /// All fade alike, so the shares hold until the next step. The least seen come first.
    pub fn spotlight(&self, players: &Names) -> Vec<SpotlightShare> {
        let now = self.steps().next_back().map_or(0, |(_, step)| step.at);
        let mut weights = Vec::from_iter(players.keys().map(|&id| (id, [0_u64; 2])));
        for (_, step) in self.steps().rev().take_while(|(_, step)| {
            now.saturating_sub(step.at) < HALF_LIVES_COUNTED * HALF_LIFE_SECONDS
        }) {
            let Some((_, own)) = weights.iter_mut().find(|(id, _)| step.by == Sender::Player(*id))
            else {
                continue;
            };
            let twelfths = now.saturating_sub(step.at) * 12 / HALF_LIFE_SECONDS;
            let is_talk =
                step.lines.iter().any(|line| matches!(line.kind, LineKind::Talk | LineKind::Roll));
            own[usize::from(is_talk)] +=
                FADING[(twelfths % 12) as usize] << (HALF_LIVES_COUNTED - twelfths / 12);
        }
        let totals = [0, 1].map(|kind| weights.iter().map(|it| it.1[kind]).sum::<u64>());
        let (all, count) = (totals[0] + totals[1], weights.len() as u64);
        weights.sort_by_key(|(_, own)| own[0] + own[1]);
        let share = |(id, own): (AccountId, [u64; 2])| {
            let [turns, talk] = [0, 1]
                .map(|kind| ((100 * own[kind] + totals[kind] / 2) / totals[kind].max(1)) as u8);
            SpotlightShare {
                name: players[&id].clone(),
                turns,
                talk,
                is_quiet: 2 * count * (own[0] + own[1]) < all,
            }
        };
        weights.into_iter().map(share).collect()
    }
}
