//! Reads a view out of JSON that has already been parsed.
//!
//! serde_json's own way compiles each struct twice, as an object and as an array, and words every
//! fault. The server sends only objects and a page shows no such fault, so this does neither, which
//! keeps the client within its budget.

use std::{fmt, slice};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, Visitor},
};
use serde_json::{Value, map};

pub fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Option<T> {
    T::deserialize(Part::Value(value)).ok()
}

#[derive(Debug)]
struct Misfit;

type Read<T> = Result<T, Misfit>;

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("it has another shape")
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Value(&'a Value),
    Key(&'a str),
}

struct Items<'a>(slice::Iter<'a, Value>);

/// With the value of the key that was last read.
struct Fields<'a>(map::Iter<'a>, &'a Value);

/// Its name, and what it holds.
struct Variant<'a>(&'a str, Part<'a>);

impl<'a> Part<'a> {
    fn value(self) -> &'a Value {
        if let Self::Value(value) = self { value } else { &Value::Null }
    }

    fn text(self) -> Read<&'a str> {
        if let Self::Key(key) = self { Ok(key) } else { self.value().as_str().ok_or(Misfit) }
    }

    fn unsigned(self) -> Read<u64> {
        if let Self::Key(key) = self { key.parse().ok() } else { self.value().as_u64() }
            .ok_or(Misfit)
    }

    fn signed(self) -> Read<i64> {
        self.value().as_i64().ok_or(Misfit)
    }

    fn float(self) -> Read<f64> {
        self.value().as_f64().ok_or(Misfit)
    }

    fn flag(self) -> Read<bool> {
        self.value().as_bool().ok_or(Misfit)
    }

    fn items(self) -> Read<Items<'a>> {
        Ok(Items(self.value().as_array().ok_or(Misfit)?.iter()))
    }

    fn fields(self) -> Read<Fields<'a>> {
        Ok(Fields(self.value().as_object().ok_or(Misfit)?.iter(), &Value::Null))
    }

    fn variant(self) -> Read<Variant<'a>> {
        match self.value().as_object().and_then(|all| all.iter().next()) {
            Some((name, held)) => Ok(Variant(name, Self::Value(held))),
            None => Ok(Variant(self.text()?, Self::Value(&Value::Null))),
        }
    }
}

/// Each of serde's hints calls one method of the visitor, so that the others are never compiled.
macro_rules! hints {
    ($($visit:ident($read:ident): $($hint:ident $(($($unused:ty),+))?)+;)+) => {$($(
        fn $hint<V: Visitor<'a>>(self, $($(_: $unused,)+)? visitor: V) -> Read<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )+)+};
}

type Names = &'static [&'static str];

impl<'a> Deserializer<'a> for Part<'a> {
    type Error = Misfit;

    hints! {
        visit_bool(flag): deserialize_bool;
        visit_u64(unsigned): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        visit_i64(signed): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        visit_f64(float): deserialize_f32 deserialize_f64;
        visit_borrowed_str(text): deserialize_char deserialize_str deserialize_string deserialize_identifier;
        visit_seq(items): deserialize_seq deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize);
        visit_map(fields): deserialize_map deserialize_struct(&'static str, Names);
        visit_enum(variant): deserialize_enum(&'static str, Names);
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> bytes byte_buf unit unit_struct }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Self::Key(_) | Self::Value(Value::String(_)) => self.deserialize_str(visitor),
            Self::Value(Value::Null) => visitor.visit_unit(),
            Self::Value(Value::Bool(_)) => self.deserialize_bool(visitor),
            Self::Value(it) if it.is_u64() => self.deserialize_u64(visitor),
            Self::Value(it) if it.is_i64() => self.deserialize_i64(visitor),
            Self::Value(Value::Number(_)) => self.deserialize_f64(visitor),
            Self::Value(Value::Array(_)) => self.deserialize_seq(visitor),
            Self::Value(Value::Object(_)) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        if matches!(self, Self::Value(Value::Null)) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(Part::Value(item))).transpose()
    }
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.0.next()?;
        self.1 = value;
        Some(key)
    }
}

impl<'a> de::MapAccess<'a> for Fields<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.advance().map(|key| seed.deserialize(Part::Key(key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(Part::Value(self.1))
    }
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Misfit;
    type Variant = Part<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<(S::Value, Part<'a>)> {
        Ok((seed.deserialize(Part::Key(self.0))?, self.1))
    }
}

impl<'a> de::VariantAccess<'a> for Part<'a> {
    type Error = Misfit;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    hints! {
        visit_seq(items): tuple_variant(usize);
        visit_map(fields): struct_variant(Names);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    enum Shape {
        Bare,
        Pair(u8, i8),
        Named { by_id: BTreeMap<u32, Option<String>>, rest: Value },
    }

    #[test]
    fn it_reads_and_refuses_what_serde_json_does() {
        let named = json!({"Named": {"by_id": {"7": "é", "8": null}, "rest": [1, -1, 0.5, {"a": true}], "new": 1}});
        let sound = json!(["Bare", {"Pair": [255, -1]}, named]);
        assert_eq!(read(&sound), Some(Vec::<Shape>::deserialize(&sound).unwrap()));
        for unsound in [
            json!("Other"),
            json!({"Pair": [256, 0]}),
            json!({"Pair": [1]}),
            json!({"Named": {}}),
            json!(3),
        ] {
            assert_eq!(read::<Shape>(&unsound), None, "{unsound}");
        }
    }
}
