//! The figures on crests and banners, each about 36 units square around its origin.

use terms::Class;

use crate::palette::GROUND;

/// Three layers of path data.
pub struct Charge {
    /// Filled.
    body: &'static str,
    /// Stroked in the same colour, behind the body.
    limbs: &'static str,
    /// Stroked dark, over the body.
    marks: &'static str,
}

impl Charge {
    pub fn draw(&self, colour: &str) -> String {
        let Self { body, limbs, marks } = self;
        format!(
            r#"<g fill="none" stroke="{GROUND}" stroke-linejoin="round" stroke-linecap="round"><path d="{limbs}" stroke-width="5.4"/><path d="{limbs}" stroke="{colour}" stroke-width="2.6"/><path d="{body}" stroke-width="2.8"/><path d="{body}" fill="{colour}" fill-rule="evenodd" stroke="none"/><path d="{marks}" stroke-width="1.3"/></g>"#
        )
    }
}

pub fn class_emblem(class: Class) -> Charge {
    match class {
        // A tower.
        Class::Bulwark => Charge {
            body: "M-13-17h6v4h4v-4h6v4h4v-4h6v9l-4 4 1 16 3 2v3H4V9a4 4 0 0 0-8 0v8h-9v-3l3-2 1-16-4-4z",
            limbs: "",
            marks: "M-9-6H9M0-3v4M-9 3h4M5 3h4M-10 12h5M5 12h5",
        },
        // A horned helm.
        Class::Barrowguard => Charge {
            body: "M0-14c7 0 11 5 11 12v13l-8 7V5l5-2v-4L2 0v7l-2 2-2-2V0l-6-1v4l5 2v13l-8-7V-2c0-7 4-12 11-12zM-12-4q-9-4-4-15 0 7 6 8zM12-4q9-4 4-15 0 7-6 8z",
            limbs: "",
            marks: "M-10-4q10 2 20 0M0-13v9",
        },
        // A lantern.
        Class::Lanternkeeper => Charge {
            body: "M-3-13h6l8 6v2H9L7 12l3 2v3h-20v-3l3-2-2-17h-2v-2zM-6-4l1.5 15h9L6-4zM0-3q6 8 2 12h-4q-4-4 2-12z",
            limbs: "M-3-13a3.8 3.8 0 1 1 6 0M-14 0l-3-1M14 0l3-1M-13 7l-3 2M13 7l3 2",
            marks: "M-8-7H8M-6 13.5H6",
        },
        // A sprig.
        Class::Mossmender => Charge {
            body: "M0-2c-9-5-6-12 0-18 6 6 9 13 0 18zM-2 9c-10 1-15-5-15-14C-8-5-2 0-2 9zM2 9c10 1 15-5 15-14C8-5 2 0 2 9z",
            limbs: "M0-3v14q0 6-5 7",
            marks: "M0-4v-9M-4 7l-8-8M4 7l8-8",
        },
        // A scallop.
        Class::Brinespeaker => Charge {
            body: "M-5 11l-11-9q-4-5 1-8-1-6 5-6 1-5 6-3 4-4 8 0 5-2 6 3 6 0 5 6 5 3 1 8L5 11l4 5H-9z",
            limbs: "",
            marks: "M-1 9l-3-22M1 9l3-22M-3 9l-7-19M3 9l7-19M-5 8l-9-12M5 8l9-12M-5 11.5H5",
        },
        // A dagger and a crescent.
        Class::Gloamknife => Charge {
            body: "M5 20L1 12V-5h-5l-2-5 5 1h4v-5a3.4 3.4 0 1 1 4 0v5h4l5-1-2 5H9v17zM-7-3A8.5 8.5 0 1 0-2 11 8.6 8.6 0 0 1-7-3z",
            limbs: "",
            marks: "M5-3v16M1-5h8M3-11.5h4",
        },
        // A snowflake.
        Class::Rimeweaver => Charge {
            body: "M0-6l5.2 3v6L0 6l-5.2-3v-6z",
            limbs: "M0-18v36M-15.6-9L15.6 9M-15.6 9L15.6-9M-4.5-15L0-11l4.5-4M-4.5 15L0 11l4.5 4M10.7-11.4L9.5-5.5l5.7 1.9M-10.7-11.4l1.2 5.9-5.7 1.9M10.7 11.4L9.5 5.5l5.7-1.9M-10.7 11.4l1.2-5.9-5.7-1.9",
            marks: "M0-2l1.7 1v2L0 2l-1.7-1v-2z",
        },
        // A drawn bow.
        Class::Wayhunter => Charge {
            body: "M17-17L13-5l-2-6-6-2zM-5 5v5l-5 5v-5h-5l5-5z",
            limbs: "M-15-14l3 2C3-16 16-3 12 12l2 3M-7 7l18-18",
            marks: "M-10 10l4-4",
        },
    }
}

/// A star, a bell, a key, a crown, a flame, an anchor, a sun, a fish and a cup.
pub const GUILD_CHARGES: [Charge; 9] = [
    Charge { body: "M0-18l4 12 12-1-9 9 4 13L0 8l-11 7 4-13-9-9 12 1z", limbs: "", marks: "" },
    Charge {
        body: "M0-13c12 0 7 15 14 21v3h-28V8c7-6 2-21 14-21z",
        limbs: "M0-13v-4M-2 14q2 3 4 0",
        marks: "M-10 6h20",
    },
    Charge { body: "M1 7h9v4H6v2h4v4H1z", limbs: "M0-4a7 7 0 1 1 .1 0v21M-4 0h8", marks: "" },
    Charge { body: "M-12 12l-3-22 9 9 6-13L6-1l9-9-3 22z", limbs: "", marks: "M-12 7h24" },
    Charge {
        body: "M1-19c1 10 11 13 11 24C12 20-12 20-12 5q0-6 5-11 0 5 3 6-2-11 5-19z",
        limbs: "",
        marks: "M0 3q7 9 0 10-6-1 0-10",
    },
    Charge {
        body: "M-14 2l6 5-6 2zM14 2L8 7l6 2z",
        limbs: "M0-11a3.5 3.5 0 1 1 .1 0v27M-7-6H7M-12 7q3 8 12 9 9-1 12-9",
        marks: "",
    },
    Charge {
        body: "M0-8a8 8 0 1 1-.1 0z",
        limbs: "M0-12v-5M0 12v5M-12 0h-3M12 0h3M-9-9l-3-3M9-9l3-3M-9 9l-3 3M9 9l3 3",
        marks: "",
    },
    Charge {
        body: "M0-19C11-11 11 2 3 10l6 8-9-3-9 3 6-8c-8-8-8-21 3-29z",
        limbs: "",
        marks: "M-6-7q6 4 12 0M2-12h.1M-4 0q2 3 4 0 2 3 4 0",
    },
    Charge {
        body: "M-12-15h24C12-3 8 1 2 3v8l7 3v3H-9v-3l7-3V3c-6-2-10-6-10-18z",
        limbs: "",
        marks: "M-11-10h22",
    },
];
