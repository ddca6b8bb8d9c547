//! What the owner's tools have made of a resident: their home, their orders and their ward.

use api::{
    commands::SetWard,
    views::{PublicResident, StaffProfile},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Keyword, ResidentId, Ward};

use crate::{
    components::{
        Panel, facts,
        forms::{Button, Form, RangeField, SelectField, Submit, choices},
        overlays, redraw, when,
    },
    live::session,
    pages::memorials::ward_in_words,
};

#[component]
pub fn Lot(resident: Memo<PublicResident>, staff: Memo<StaffProfile>) -> impl IntoView {
    let (is_admin, overlays) = (session().is_admin(), overlays());
    let sleeps = session().world().is_built_in();
    let is_living = move || !resident.read().presence.is_final();
    let press = move || {
        let (PublicResident { id, name, .. }, lot) =
            (resident.get_untracked(), staff.get_untracked().resident.lot);
        overlays.open(format!("Ward {name}"), move || ward_form(id, lot.ward, lot.health_floor));
    };
    let ward = when(
        move || is_admin && is_living(),
        move || view! { <Button label="Ward" glyph=lu::LuShield look="small" press /> },
    );
    let listed = move || {
        let lot = (*staff.read().resident.lot).clone();
        vec![
            ("Death", lot.death),
            ("Ward", is_living().then(|| ward_in_words(lot.ward, lot.health_floor))),
            (
                "Sleeps in",
                lot.home.or(Some("The nearest town".to_owned())).filter(|_| is_living() && sleeps),
            ),
            ("Planner", lot.posting),
            ("Director's brief", lot.brief),
        ]
    };
    view! { <Panel title="Their lot" private=true actions=Some(ward)>{redraw(listed, |listed| facts("facts", listed))}</Panel> }.into_any()
}

fn ward_form(resident: ResidentId, ward: Ward, floor: Option<u8>) -> AnyView {
    let submit = Submit::command("Saved.", move |entries| {
        Ok(SetWard {
            resident,
            ward: entries.keyword("ward").unwrap_or(ward),
            health_floor: entries.chosen("health_floor"),
        })
    });
    if !session().world().is_built_in() {
        let hint = "A protected bot dies as the game has it, and never for good.";
        let options = choices(&[Ward::Mortal, Ward::Protected]);
        return view! {
            <Form submit button="Save"><SelectField name="ward" label="Ward" options value=ward.key() hint /></Form>
        }
        .into_any();
    }
    view! {
        <Form submit button="Save">
            <SelectField
                name="ward"
                label="Ward"
                options=choices(Ward::ALL)
                value=ward.key()
                hint="The protected can fall, and always wake. The immortal never fall."
            />
            <RangeField
                name="health_floor"
                label="Health floor"
                min=1
                max=99
                value=floor.unwrap_or(25)
                hint="With that ward, they break off a fight that would leave them less than this share of their health."
            />
        </Form>
    }
    .into_any()
}
