//! One gauge over time, as plain SVG, so that it is whole before any script runs.

use std::fmt::Write;

use api::{HistorySpan, views::Chart};
use leptos::{ev::PointerEvent, prelude::*};
use terms::{Keyword, WallTime};
use web_sys::Element;

use super::units::{ceiling, reading};
use crate::components::{clock_time, day};

const HEIGHT: u64 = 1_000;

/// `frame` is the span, and when its first point begins.
#[component]
pub fn LineChart(chart: Memo<Chart>, frame: Memo<(HistorySpan, WallTime)>) -> impl IntoView {
    let gauge = chart.read_untracked().gauge;
    let pointed = RwSignal::new(None::<usize>);
    let last_point = move || chart.read().means.len().saturating_sub(1).max(1);
    let top = Memo::new(move |_| {
        let chart = chart.read();
        ceiling(
            gauge,
            chart.means.iter().chain(&chart.extremes).flatten().copied().max().unwrap_or(0),
        )
    });
    let trace = move |values: &[Option<u64>], is_filled| {
        // A monitor may report every other minute, and a minute's sample may fall just into the next.
        let most_missed = if frame.get().0 == HistorySpan::Hour { 2 } else { 0 };
        path(values, top.get(), most_missed, is_filled)
    };
    let moment = move |point: usize| {
        let (span, from) = frame.get();
        let at = from + span.step() * point as u32;
        if span == HistorySpan::Month { day(at) } else { clock_time(at) }
    };
    let caption = move || {
        let Chart { means, .. } = &*chart.read();
        let words = |value: Option<u64>| {
            value.map_or("no sample".to_owned(), |value| reading(gauge, value))
        };
        match pointed.get() {
            Some(point) => {
                format!("{} · {}", moment(point), words(means.get(point).copied().flatten()))
            }
            None => words(means.iter().rev().find_map(|mean| *mean)),
        }
    };
    let summary = move || {
        let Chart { means, extremes, .. } = &*chart.read();
        let all = || means.iter().chain(extremes).flatten().copied();
        let [low, high] =
            [all().min(), all().max()].map(|value| reading(gauge, value.unwrap_or(0)));
        format!("{} ranged from {low} to {high}.", gauge.label())
    };
    let point_at = move |event: PointerEvent| {
        let width = event_target::<Element>(&event).client_width().max(1) as usize;
        let along = (event.offset_x().max(0) as usize).min(width);
        pointed.set(Some((along * last_point() + width / 2) / width));
    };
    view! {
        <figure class="chart">
            <figcaption>
                <span>{gauge.label()}</span>
                <b>{caption}</b>
            </figcaption>
            <div class="plot" on:pointermove=point_at on:pointerleave=move |_| pointed.set(None)>
                <svg role="img" aria-label=summary preserveAspectRatio="none" viewBox=move || format!("0 0 {} {HEIGHT}", last_point())>
                    <path class="area" d=move || trace(&chart.read().means, true) />
                    <path class="worst" d=move || trace(&chart.read().extremes, false) />
                    <path class="mean" d=move || trace(&chart.read().means, false) />
                    <path class="pointer" d=move || pointed.get().map(|point| format!("M{point} 0V{HEIGHT}")) />
                </svg>
                <span aria-hidden="true">{move || reading(gauge, top.get())}</span>
            </div>
            <p class="axis" aria-hidden="true">
                <span>{move || moment(0)}</span>
                <span>{move || moment(last_point() / 2)}</span>
                <span>{move || moment(last_point())}</span>
            </p>
        </figure>
    }
    .into_any()
}

/// A line for each run of points, broken where more than `most_missed` are missing. A point on its
/// own is a line of no length, which is drawn as a dot.
fn path(values: &[Option<u64>], top: u64, most_missed: usize, is_filled: bool) -> String {
    let height = |value: u64| HEIGHT - value.min(top) * HEIGHT / top;
    let points: Vec<_> =
        values.iter().enumerate().filter_map(|(x, value)| Some((x, height((*value)?)))).collect();
    let mut path = String::new();
    for run in points.chunk_by(|(one, _), (next, _)| next - one <= most_missed + 1) {
        let (x, y) = run[0];
        let _ = write!(path, "M{x} {}", if is_filled { HEIGHT } else { y });
        // Not `write!`, which is slow enough to show in a page of thousands of points.
        let (mut across, mut down) = (itoa::Buffer::new(), itoa::Buffer::new());
        for &(x, y) in run {
            path.extend(["L", across.format(x), " ", down.format(y)]);
        }
        if is_filled {
            let _ = write!(path, "V{HEIGHT}");
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_where_samples_are_missing() {
        let values = [None, Some(0), Some(10), None, Some(5)];

        assert_eq!(path(&values, 10, 0, false), "M1 1000L1 1000L2 0M4 500L4 500");
        assert_eq!(path(&values, 10, 1, true), "M1 1000L1 1000L2 0L4 500V1000");
    }
}
