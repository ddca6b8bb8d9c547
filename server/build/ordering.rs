//! Sorts a module's functions by their code. Most are near copies of others, and compress better beside them.

use std::convert::Infallible;

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::Result;

type Reencoded<T> = std::result::Result<T, Error<Infallible>>;

struct Order {
    /// Those come first among the indices, and stay.
    imported: u32,
    /// For each new place, the old one.
    old_places: Vec<usize>,
    new_places: Vec<u32>,
}

pub fn like_beside_like(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut old_places = Vec::from_iter(0..bodies.len());
    old_places.sort_by_key(|&place| bodies[place]);
    let mut new_places = vec![0; bodies.len()];
    (0..).zip(&old_places).for_each(|(new, &old)| new_places[old] = new);

    let mut module = Module::new();
    Order { imported, old_places, new_places }.parse_core_module(
        &mut module,
        Parser::new(0),
        wasm,
    )?;
    let sorted = module.finish();
    wasmparser::validate(&sorted)?;
    Ok(sorted)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Reencoded<u32> {
        let own = index.checked_sub(self.imported);
        Ok(own.map_or(index, |place| self.imported + self.new_places[place as usize]))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Reencoded<()> {
        let types = section.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        self.old_places.iter().for_each(|&place| _ = functions.function(types[place]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Reencoded<()> {
        let bodies = section.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        let sorted = Vec::from_iter(self.old_places.iter().map(|&place| bodies[place].clone()));
        sorted.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }
}
