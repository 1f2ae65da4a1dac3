//! A type together with the constraints of one of its uses.

use crate::shape::{Constraint, Flags, Shape, Ty, find_property_constraints};

/// The type and the constraints at one path of a custom resource.
#[derive(Debug, Clone, Copy)]
pub struct ConstrainedType {
    /// The type.
    pub ty: Ty,
    /// The constraints of this use. Those of a struct type are in its shape.
    pub constraints: &'static [Constraint],
}

impl ConstrainedType {
    /// The root of a resource of this `shape`.
    #[inline]
    pub fn from_shape(shape: &'static Shape) -> Self {
        Self { ty: shape.into(), constraints: shape.constraints }
    }

    /// The shape, if the type is a struct that was generated from the user's schema.
    #[inline]
    pub fn get_custom_shape(&self) -> Option<&'static Shape> {
        self.ty.shape().filter(|shape| shape.flags.intersects(Flags::CUSTOM))
    }

    /// The field or map value `name`.
    #[inline]
    pub fn get_member(&self, name: &str) -> Self {
        let constraints = match (self.get_custom_shape(), self.get_element().constraints) {
            (Some(shape), _) => shape.get_field_constraints(name),
            (None, []) => find_property_constraints(self.constraints, name),
            (None, of_values) => of_values,
        };
        Self { ty: *self.ty.member(name).0, constraints }
    }

    /// The items of a list or the values of a map.
    #[inline]
    pub fn get_element(&self) -> Self {
        let constraints = self.constraints.iter().find_map(|constraint| match constraint {
            Constraint::Items(nested) | Constraint::Values(nested) => Some(*nested),
            _ => None,
        });
        let ty = *self.ty.element().unwrap_or(&Ty::Any);
        Self { ty, constraints: constraints.unwrap_or_default() }
    }
}
