//! Reads the JSON encoding of struct fields from the type metadata of a Go binary.
//!
//! OpenAPI does not distinguish a `*bool` from a `bool` with `omitempty`. Go keeps field types and
//! struct tags for reflection, also in a stripped binary. The offsets below are those of Go's
//! `internal/abi` package on 64-bit little-endian targets.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use elf::endian::LittleEndian;
use elf::file::Class;
use elf::section::SectionHeader;
use elf::{ElfBytes, abi};
use kubesmith_codegen::load::GoField;

/// The fields of each struct by JSON name, keyed by the struct's name in OpenAPI.
pub type GoStructs = BTreeMap<String, BTreeMap<String, GoField>>;

const TYPE_FLAGS_OFFSET: u64 = 20;
const TYPE_KIND_OFFSET: u64 = 23;
const TYPE_NAME_OFFSET: u64 = 40;
const POINTER_ELEMENT_OFFSET: u64 = 48;
const STRUCT_FIELDS_OFFSET: u64 = 56;
const STRUCT_FIELD_COUNT_OFFSET: u64 = 64;
const STRUCT_PACKAGE_OFFSET: u64 = 80;
const FIELD_SIZE: u64 = 24;
const FIELD_TYPE_OFFSET: u64 = 8;

const KIND_MASK: u8 = 31;
const KIND_POINTER: u8 = 22;
const KIND_STRUCT: u8 = 25;
const TYPE_HAS_PACKAGE: u8 = 1;
const NAME_HAS_TAG: u8 = 2;

const MAX_EMBEDDING_DEPTH: usize = 16;

/// Returns the structs of all `k8s.io` packages in `binary`.
///
/// # Errors
///
/// Fails if `binary` is not a 64-bit little-endian ELF file with Go's type metadata.
pub fn read_structs(binary: Vec<u8>) -> Result<GoStructs> {
    let image = Image::parse(binary)?;
    let mut structs = GoStructs::new();
    for pointer_type in image.list_types()? {
        if image.read_kind(pointer_type)? != KIND_POINTER {
            continue;
        }
        let struct_type = image.read_u64(pointer_type + POINTER_ELEMENT_OFFSET)?;
        if let Some(name) = image.read_schema_name(struct_type)? {
            structs.insert(name, image.read_fields(struct_type, 0)?);
        }
    }
    Ok(structs)
}

/// An ELF file, addressed by virtual address.
struct Image {
    bytes: Vec<u8>,
    sections: Vec<SectionHeader>,
    /// The section that lists the offsets of unnamed types, pointer types among them.
    type_links: SectionHeader,
    /// The address to which type offsets and name offsets are relative.
    types_address: u64,
    /// Go 1.17 changed the length prefix of a name from two bytes to a varint.
    has_varint_lengths: bool,
}

impl Image {
    fn parse(bytes: Vec<u8>) -> Result<Self> {
        let file = ElfBytes::<LittleEndian>::minimal_parse(&bytes)?;
        ensure!(file.ehdr.class == Class::ELF64, "expected a 64-bit ELF file");
        let find_section = |name| file.section_header_by_name(name).ok().flatten();
        let (type_links, types) = find_section(".typelink")
            .zip(find_section(".rodata"))
            .or(find_section(".data.rel.ro.typelink").zip(find_section(".data.rel.ro")))
            .context("the file has no `.typelink` section of a Go binary")?;
        let mut sections = Vec::from_iter(file.section_headers().into_iter().flatten());
        sections.retain(|section| section.sh_addr != 0 && section.sh_type != abi::SHT_NOBITS);
        let mut relocations = Vec::new();
        for section in sections.iter().filter(|section| section.sh_type == abi::SHT_RELA) {
            relocations.extend(file.section_data_as_relas(section)?);
        }

        let types_address = types.sh_addr;
        let mut image =
            Self { bytes, sections, type_links, types_address, has_varint_lengths: true };
        // A position-independent executable stores its pointers in relocations.
        for relocation in relocations.iter().filter(|it| it.r_type == abi::R_X86_64_RELATIVE) {
            let offset = image.find_file_offset(relocation.r_offset)?;
            let target = image.bytes.get_mut(offset..offset + 8).context("invalid relocation")?;
            target.copy_from_slice(&relocation.r_addend.to_le_bytes());
        }
        image.has_varint_lengths = image.detect_varint_lengths()?;
        Ok(image)
    }

    /// The first type has a short, non-empty name, so only a two-byte length starts with zero.
    fn detect_varint_lengths(&self) -> Result<bool> {
        let first_type = self.resolve_offset(self.type_links.sh_addr)?;
        Ok(self.read_u8(self.resolve_offset(first_type + TYPE_NAME_OFFSET)? + 1)? != 0)
    }

    fn list_types(&self) -> Result<Vec<u64>> {
        let SectionHeader { sh_addr, sh_size, .. } = self.type_links;
        (0..sh_size / 4).map(|index| self.resolve_offset(sh_addr + 4 * index)).collect()
    }

    /// Returns a name such as `io.k8s.api.core.v1.Pod` if the type is a struct of Kubernetes.
    fn read_schema_name(&self, go_type: u64) -> Result<Option<String>> {
        if self.read_kind(go_type)? != KIND_STRUCT
            || self.read_u8(go_type + TYPE_FLAGS_OFFSET)? & TYPE_HAS_PACKAGE == 0
            || self.read_array(go_type + STRUCT_PACKAGE_OFFSET)? == [0; 4]
        {
            return Ok(None);
        }
        let (package, _) = self.read_name(self.resolve_offset(go_type + STRUCT_PACKAGE_OFFSET)?)?;
        let package = package.rsplit("vendor/").next().unwrap_or(package);
        let Some(package) = package.strip_prefix("k8s.io/") else { return Ok(None) };
        let (name, _) = self.read_name(self.resolve_offset(go_type + TYPE_NAME_OFFSET)?)?;
        let name = name.split_once('.').map_or(name, |(_, name)| name);
        Ok(Some(format!("io.k8s.{}.{name}", package.replace('/', "."))))
    }

    /// Returns the fields that have a `json` tag, including those of inlined structs.
    fn read_fields(&self, struct_type: u64, depth: usize) -> Result<BTreeMap<String, GoField>> {
        ensure!(depth <= MAX_EMBEDDING_DEPTH, "embedding exceeds {MAX_EMBEDDING_DEPTH} levels");
        let first_field = self.read_u64(struct_type + STRUCT_FIELDS_OFFSET)?;
        let mut fields = BTreeMap::new();
        for index in 0..self.read_u64(struct_type + STRUCT_FIELD_COUNT_OFFSET)? {
            let field = first_field + FIELD_SIZE * index;
            let (_, tag) = self.read_name(self.read_u64(field)?)?;
            let Some((name, options)) = parse_json_tag(tag) else { continue };
            let field_type = self.read_u64(field + FIELD_TYPE_OFFSET)?;
            let kind = self.read_kind(field_type)?;
            if name.is_empty() && kind == KIND_STRUCT {
                fields.extend(self.read_fields(field_type, depth + 1)?);
            } else {
                let go_field = GoField {
                    pointer: kind == KIND_POINTER,
                    omitempty: options.contains(&"omitempty"),
                    omitzero: options.contains(&"omitzero"),
                };
                fields.insert(name.to_owned(), go_field);
            }
        }
        Ok(fields)
    }

    fn read_kind(&self, go_type: u64) -> Result<u8> {
        Ok(self.read_u8(go_type + TYPE_KIND_OFFSET)? & KIND_MASK)
    }

    /// Returns a name and its struct tag.
    fn read_name(&self, address: u64) -> Result<(&str, &str)> {
        let (name, end) = self.read_string(address + 1)?;
        let has_tag = self.read_u8(address)? & NAME_HAS_TAG != 0;
        Ok((name, if has_tag { self.read_string(end)?.0 } else { "" }))
    }

    /// Returns a length-prefixed string and the address after it.
    fn read_string(&self, address: u64) -> Result<(&str, u64)> {
        let [first, second] = self.read_array(address)?.map(u64::from);
        let (length, start) = match self.has_varint_lengths {
            false => (first << 8 | second, address + 2),
            true if first < 0x80 => (first, address + 1),
            true => {
                ensure!(second < 0x80, "the name at {address:#x} exceeds 16383 bytes");
                (first & 0x7f | second << 7, address + 2)
            }
        };
        Ok((str::from_utf8(self.read_bytes(start, length.try_into()?)?)?, start + length))
    }

    /// Reads a 32-bit offset and returns the address that it refers to.
    fn resolve_offset(&self, address: u64) -> Result<u64> {
        Ok(self.types_address + u64::from(u32::from_le_bytes(self.read_array(address)?)))
    }

    fn read_u8(&self, address: u64) -> Result<u8> {
        self.read_array(address).map(u8::from_le_bytes)
    }

    fn read_u64(&self, address: u64) -> Result<u64> {
        self.read_array(address).map(u64::from_le_bytes)
    }

    fn read_array<const N: usize>(&self, address: u64) -> Result<[u8; N]> {
        Ok(self.read_bytes(address, N)?.try_into()?)
    }

    fn read_bytes(&self, address: u64, length: usize) -> Result<&[u8]> {
        let offset = self.find_file_offset(address)?;
        let bytes = self.bytes.get(offset..).and_then(|rest| rest.get(..length));
        bytes.with_context(|| format!("the file ends within the data at {address:#x}"))
    }

    fn find_file_offset(&self, address: u64) -> Result<usize> {
        let offset = self.sections.iter().find_map(|section| {
            let relative = address.checked_sub(section.sh_addr)?;
            (relative < section.sh_size).then(|| section.sh_offset + relative)
        });
        Ok(offset.with_context(|| format!("no section contains {address:#x}"))?.try_into()?)
    }
}

/// Splits the `json` entry of a struct tag into the name and the options.
fn parse_json_tag(tag: &str) -> Option<(&str, Vec<&str>)> {
    let (value, _) = tag.split_once("json:\"")?.1.split_once('"')?;
    let mut parts = value.split(',');
    Some((parts.next()?, parts.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_json_tag_splits_name_and_options() {
        let tag = r#"json:"name,omitempty" protobuf:"bytes,1,opt,name=name""#;
        assert_eq!(parse_json_tag(tag), Some(("name", vec!["omitempty"])));
        assert_eq!(parse_json_tag(r#"json:",inline""#), Some(("", vec!["inline"])));
        assert_eq!(parse_json_tag(r#"protobuf:"-""#), None);
    }

    #[test]
    fn read_structs_rejects_other_files() {
        assert!(read_structs(b"#!/bin/sh\n".to_vec()).is_err());
        assert!(read_structs(std::fs::read(std::env::current_exe().unwrap()).unwrap()).is_err());
    }
}
