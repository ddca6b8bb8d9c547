//! Times in words. Wall times are shown in UTC, so that server and browser write the same text.

use leptos::prelude::*;
use terms::{RealmTime, WallTime};

use crate::live::session;

/// How long ago, by the realm's clock.
#[component]
pub fn Ago(at: RealmTime) -> impl IntoView {
    let now = session().now;
    view! {
        <span class="when" title=at.to_string()>
            {move || ago(at, now.get())}
        </span>
    }
    .into_any()
}

#[component]
pub fn Date(at: WallTime) -> impl IntoView {
    view! { <span class="when">{date(at)}</span> }.into_any()
}

pub fn hour(hour: u8) -> String {
    format!("{hour:02}:00")
}

fn ago(at: RealmTime, now: RealmTime) -> String {
    match now.since(at) {
        ..RealmTime::MINUTE => "just now".to_owned(),
        seconds @ ..RealmTime::HOUR => format!("{} min ago", seconds / RealmTime::MINUTE),
        seconds @ ..RealmTime::DAY => format!("{} h ago", seconds / RealmTime::HOUR),
        _ => at.to_string(),
    }
}

pub fn date(at: WallTime) -> String {
    let (day, month, year) = calendar(at);
    format!("{day} {month} {year}, {} UTC", clock_time(at))
}

pub fn day(at: WallTime) -> String {
    let (day, month, _) = calendar(at);
    format!("{day} {month}")
}

pub fn clock_time(at: WallTime) -> String {
    let minutes = at.0.max(0) / 60_000;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A calendar library would outweigh a whole page of the client.
fn calendar(at: WallTime) -> (i64, &'static str, i64) {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let minutes = at.0.max(0) / 60_000;
    let (mut day, mut month, mut year) = (minutes / (24 * 60), 0, 1970);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if day < length {
            break;
        }
        day -= length;
        month = (month + 1) % 12;
        year += i64::from(month == 0);
    }
    (day + 1, MONTHS[month], year)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_calendar_through_leap_years() {
        assert_eq!(date(WallTime(0)), "1 Jan 1970, 00:00 UTC");
        assert_eq!(date(WallTime(951_868_740_000)), "29 Feb 2000, 23:59 UTC");
        assert_eq!(date(WallTime(4_107_542_400_000)), "1 Mar 2100, 00:00 UTC");
    }

    #[test]
    fn the_last_day_is_told_as_time_ago_and_the_rest_by_its_date() {
        let after = |seconds| ago(RealmTime(60), RealmTime(60) + seconds);
        assert_eq!(after(59), "just now");
        assert_eq!(after(3_599), "59 min ago");
        assert_eq!(after(86_399), "23 h ago");
        assert_eq!(after(86_400), "Day 1, 00:01");
    }
}
