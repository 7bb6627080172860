//! Finding every number and string in a value of any type.

use std::any::TypeId;

use serde::ser::{self, Serialize, Serializer};

/// A number or a string, and what it stands for.
pub struct Leaf<'a> {
    pub value: Value<'a>,
    /// The innermost field that holds it.
    pub field: &'static str,
    kind: TypeId,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
}

impl Leaf<'_> {
    /// Whether it is how a `T` is written.
    pub fn is<T: 'static>(&self) -> bool {
        // Collections hand their items over by reference.
        [TypeId::of::<T>(), TypeId::of::<&T>()].contains(&self.kind)
    }
}

pub fn for_each_leaf(value: &impl Serialize, visit: &mut dyn FnMut(Leaf)) {
    let mut walk = Walk {
        visit,
        field: "",
        kind: TypeId::of::<()>(),
    };
    walk.enter(value).expect("a ruleset's data is plain");
}

struct Walk<'a> {
    visit: &'a mut dyn FnMut(Leaf),
    field: &'static str,
    kind: TypeId,
}

type Error = serde::de::value::Error;
type Walked<T = ()> = Result<T, Error>;

impl Walk<'_> {
    fn enter<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.kind = typeid::of::<T>();
        value.serialize(self)
    }

    fn enter_field<T: Serialize + ?Sized>(&mut self, field: &'static str, value: &T) -> Walked {
        let outer = std::mem::replace(&mut self.field, field);
        self.enter(value)?;
        self.field = outer;
        Ok(())
    }

    fn reach(&mut self, value: Value) -> Walked {
        let (field, kind) = (self.field, self.kind);
        (self.visit)(Leaf { value, field, kind });
        Ok(())
    }

    fn number(&mut self, number: impl Into<f64>) -> Walked {
        self.reach(Value::Number(number.into()))
    }
}

type Name = &'static str;

#[rustfmt::skip]
impl Serializer for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_i8(self, number: i8) -> Walked { self.number(number) }
    fn serialize_i16(self, number: i16) -> Walked { self.number(number) }
    fn serialize_i32(self, number: i32) -> Walked { self.number(number) }
    fn serialize_i64(self, number: i64) -> Walked { self.number(number as f64) }
    fn serialize_u8(self, number: u8) -> Walked { self.number(number) }
    fn serialize_u16(self, number: u16) -> Walked { self.number(number) }
    fn serialize_u32(self, number: u32) -> Walked { self.number(number) }
    fn serialize_u64(self, number: u64) -> Walked { self.number(number as f64) }
    fn serialize_f32(self, number: f32) -> Walked { self.number(number) }
    fn serialize_f64(self, number: f64) -> Walked { self.number(number) }
    fn serialize_str(self, text: &str) -> Walked { self.reach(Value::Text(text)) }

    fn serialize_bool(self, _: bool) -> Walked { Ok(()) }
    fn serialize_char(self, _: char) -> Walked { Ok(()) }
    fn serialize_bytes(self, _: &[u8]) -> Walked { Ok(()) }
    fn serialize_none(self) -> Walked { Ok(()) }
    fn serialize_unit(self) -> Walked { Ok(()) }
    fn serialize_unit_struct(self, _: Name) -> Walked { Ok(()) }
    fn serialize_unit_variant(self, _: Name, _: u32, _: Name) -> Walked { Ok(()) }

    fn serialize_seq(self, _: Option<usize>) -> Walked<Self> { Ok(self) }
    fn serialize_map(self, _: Option<usize>) -> Walked<Self> { Ok(self) }
    fn serialize_tuple(self, _: usize) -> Walked<Self> { Ok(self) }
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Walked<Self> { Ok(self) }
    fn serialize_tuple_variant(self, _: Name, _: u32, _: Name, _: usize) -> Walked<Self> { Ok(self) }
    fn serialize_struct(self, _: Name, _: usize) -> Walked<Self> { Ok(self) }
    fn serialize_struct_variant(self, _: Name, _: u32, _: Name, _: usize) -> Walked<Self> { Ok(self) }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Walked {
        self.enter(value)
    }

    /// The wrapper says what its number stands for, so its type is kept.
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, _: Name, value: &T) -> Walked
    where
        T: Serialize + ?Sized,
    {
        self.enter(value)
    }
}

impl ser::SerializeSeq for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeTuple for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeTupleStruct for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeTupleVariant for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeMap for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.enter(value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeStruct for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, field: Name, value: &T) -> Walked {
        self.enter_field(field, value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}

impl ser::SerializeStructVariant for &mut Walk<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, field: Name, value: &T) -> Walked {
        self.enter_field(field, value)
    }

    fn end(self) -> Walked {
        Ok(())
    }
}
