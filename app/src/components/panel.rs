//! The plain building blocks: headings, panels, badges, meters and tabs.

use icondata_core::IconData;
use leptos::prelude::*;
use terms::Keyword;

use super::when;

pub type Glyph = &'static IconData;

/// Decoration only: the words beside it carry the meaning.
#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=glyph.data></svg> }
        .into_any()
}

#[component]
pub fn PageHead(
    title: &'static str,
    lede: &'static str,
    #[prop(optional_no_strip)] actions: Option<AnyView>,
) -> impl IntoView {
    view! {
        <div class="page-head">
            <div>
                <h1>{title}</h1>
                <p class="lede">{lede}</p>
            </div>
            {actions}
        </div>
    }
    .into_any()
}

#[component]
pub fn Panel(
    title: &'static str,
    #[prop(optional)] class: &'static str,
    /// Marks what visitors never see.
    #[prop(optional)]
    private: bool,
    /// The same, for what game masters do not see either.
    #[prop(optional)]
    for_admins: bool,
    #[prop(optional_no_strip)] actions: Option<AnyView>,
    children: Children,
) -> impl IntoView {
    let label = if for_admins { "Admins only" } else { "Staff only" };
    let mark = (private || for_admins).then(|| view! { <Badge tint="quiet" label /> });
    view! {
        <section class=format!("panel {class}") aria-label=title>
            <div class="panel-head">
                <h2>{title}</h2>
                {mark}
                <div class="panel-actions">{actions}</div>
            </div>
            {children()}
        </section>
    }
    .into_any()
}

/// What a list says while it has nothing in it.
#[component]
pub fn Empty(#[prop(into)] when_true: Signal<bool>, words: &'static str) -> impl IntoView {
    when(move || when_true.get(), move || view! { <p class="empty">{words}</p> })
}

#[component]
pub fn Badge(tint: &'static str, label: &'static str) -> impl IntoView {
    view! {
        <span class="badge" data-tint=tint>
            {label}
        </span>
    }
    .into_any()
}

/// A keyword in the colour that it has everywhere.
pub fn badge(keyword: impl Keyword) -> AnyView {
    view! { <Badge tint=keyword.key() label=keyword.label() /> }.into_any()
}

#[component]
pub fn Meter(label: &'static str, #[prop(into)] value: Signal<u32>, max: u32) -> impl IntoView {
    view! {
        <span
            class="meter"
            role="meter"
            aria-label=label
            aria-valuemin="0"
            aria-valuemax=max.to_string()
            aria-valuenow=move || value.get().to_string()
            style=move || format!("--filled:{}%", value.get().min(max) * 100 / max.max(1))
        ></span>
    }
    .into_any()
}

/// A filter that lives in the URL. Choosing it leaves the scroll where it is.
#[component]
pub fn Tab(
    #[prop(into)] href: Signal<String>,
    #[prop(into)] current: Signal<bool>,
    children: Children,
) -> impl IntoView {
    view! {
        <a
            class="tab"
            href=href
            aria-current=move || current.get().then_some("true")
            data-noscroll=""
        >
            {children()}
        </a>
    }
    .into_any()
}

/// "1 party", "3 parties".
pub fn count(number: u32, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Shows the first few rows of a list until it is asked for all. It needs no JavaScript.
#[component]
pub fn Folded(
    id: &'static str,
    #[prop(into)] length: Signal<usize>,
    children: Children,
) -> impl IntoView {
    /// The stylesheet hides the rows after these.
    const UNFOLDED: usize = 6;
    let toggle = move || {
        view! {
            <label class="unfold">
                <input type="checkbox" name=id />
                {move || format!("Show all {}", length.get())}
            </label>
        }
    };
    view! { <div class="folded">{children()}{when(move || { length.get() > UNFOLDED }, toggle)}</div> }
        .into_any()
}

/// Short labelled values. One that is `None` is left out.
pub fn facts(class: &'static str, facts: Vec<(&'static str, Option<String>)>) -> AnyView {
    let fact = |(label, value): (_, Option<String>)| {
        value.map(|value| view! { <div><dt>{label}</dt><dd>{value}</dd></div> })
    };
    view! { <dl class=class>{facts.into_iter().filter_map(fact).collect_view()}</dl> }.into_any()
}
