//! What awaits a player's answer: invitations, the link that they came by, and a notice.

use api::{
    Topic,
    commands::{AcceptInvitation, Command, DeclineInvitation, DismissNotice},
    views::{InvitationView, LinkView},
};
use icondata_lu as lu;
use leptos::prelude::*;

use super::Page;
use crate::{
    components::{each_fixed, forms::CommandButton, part, redraw, when},
    live::session,
    route::PLAY,
};

#[component]
pub fn Offers(page: Page) -> impl IntoView {
    let session = session();
    let has_character = Memo::new(move |_| page.read().chosen.is_some());
    let offer = move |from: String, accept: AcceptInvitation, decline: AnyView| {
        let accept = move || {
            let command = Command::from(accept.clone());
            view! { <CommandButton label="Accept" glyph=lu::LuCheck look="primary small" command=move || (command.clone(), "") /> }
        };
        let words = move || {
            if has_character.get() {
                " invites you to their group."
            } else {
                " invites you to their group. Make a character first."
            }
        };
        call(
            (view! { <bdi class="name">{from}</bdi> }, words).into_any(),
            (when(move || has_character.get(), accept), decline).into_any(),
        )
    };
    let by_name = move |InvitationView { id, from, .. }| {
        let command = move || (Command::from(DeclineInvitation { invitation: id }), "");
        let decline =
            view! { <CommandButton label="Decline" glyph=lu::LuX look="small" command /> };
        offer(from, AcceptInvitation { invitation: Some(id), link: None }, decline.into_any())
    };
    let by_link = move |link: Option<LinkView>| {
        let Topic::Play { invitation } = session.topic.get_untracked() else { return None };
        let away = |label| {
            view! { <a class="button small" href=session.href(&PLAY)>{label}</a> }.into_any()
        };
        Some(match link?.leader {
            Some(leader) => offer(
                leader,
                AcceptInvitation { invitation: None, link: invitation },
                away("Decline"),
            ),
            None => call(
                "That link to a group is no longer good. They last 10 minutes; ask for another."
                    .into_any(),
                away("Dismiss"),
            ),
        })
    };
    let notice = |notice: Option<String>| {
        let dismiss = || view! { <CommandButton label="Dismiss" glyph=lu::LuX look="small" command=|| (Command::from(DismissNotice {}), "") /> };
        notice.map(|words| call(words.into_any(), dismiss().into_any()))
    };
    (
        redraw(part!(page.notice), notice),
        redraw(part!(page.link), by_link),
        each_fixed(part!(page.invitations), by_name),
    )
        .into_any()
}

fn call(words: AnyView, answers: AnyView) -> AnyView {
    view! { <p class="call" role="status"><span>{words}</span>{answers}</p> }.into_any()
}
