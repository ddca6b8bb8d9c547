//! Whose work this realm uses.

use api::views::DescribedRow;
use leptos::prelude::*;

use crate::components::{PageHead, described::rows};

pub fn credits(parts: Memo<Vec<DescribedRow>>) -> AnyView {
    view! {
        <PageHead title="Credits" lede="Whose work this realm is made of." />
        {rows::panel("Parts from other realms", "This realm has added nobody else's parts.", parts.into())}
        <p class="hint">"Emberwake is under MIT or Apache-2.0. Its icons are Lucide's, its link previews are set in the DejaVu fonts, and its table's rules are from SRD 5.1 and 5.2.1 by Wizards of the Coast LLC, under CC BY 4.0."</p>
    }
    .into_any()
}
