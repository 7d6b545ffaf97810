//! Writes records as JSON, spelled as NiFi spells it.

use std::io::{self, Write};

use millrace_json::{java_double, write_string};

use crate::{Record, TimeFormats, Value, WrittenTime};

#[derive(Clone, Debug)]
pub struct Options {
    pub layout: Layout,
    pub writes_null: bool,
    /// Whether a missing field is written as null.
    pub writes_missing: bool,
    pub allows_exponents: bool,
    pub times: TimeFormats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Array,
    /// An array, with a line for each field.
    PrettyArray,
    /// A line for each record.
    Lines,
}

/// Streams one set of records. It holds the text of one record at a time.
pub struct Writer<'a, W> {
    options: &'a Options,
    out: W,
    text: String,
    has_begun: bool,
}

impl<'a, W: Write> Writer<'a, W> {
    pub fn new(options: &'a Options, out: W) -> Self {
        Self { options, out, text: String::new(), has_begun: false }
    }

    pub fn write(&mut self, record: &Record<'_>) -> io::Result<()> {
        self.text.clear();
        match (self.options.layout, std::mem::replace(&mut self.has_begun, true)) {
            (Layout::Lines, false) => {}
            (Layout::Lines, true) => self.text.push('\n'),
            (_, has_begun) => self.text.extend([if has_begun { "," } else { "[" }, self.space()]),
        }
        self.record(record, 0).map_err(io::Error::other)?;
        self.out.write_all(self.text.as_bytes())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.options.layout == Layout::Lines {
            return Ok(());
        }
        write!(self.out, "{}{}]", if self.has_begun { "" } else { "[" }, self.space())
    }

    fn space(&self) -> &'static str {
        if self.options.layout == Layout::PrettyArray { " " } else { "" }
    }

    fn new_line(&mut self, depth: usize) {
        if self.options.layout == Layout::PrettyArray {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n("  ", depth));
        }
    }

    fn record(&mut self, record: &Record<'_>, depth: usize) -> Result<(), jiff::Error> {
        let (options, space, mut is_empty) = (self.options, self.space(), true);
        let written = record.fields().filter(|(_, value)| match value {
            Value::Missing => options.writes_missing,
            Value::Null => options.writes_null,
            _ => true,
        });
        for (field, value) in written {
            self.text.push(if std::mem::take(&mut is_empty) { '{' } else { ',' });
            self.new_line(depth + 1);
            write_string(&mut self.text, &field.name);
            self.text.extend([space, ":", space]);
            self.value(value, depth + 1)?;
        }
        if is_empty {
            self.text.extend(["{", space]);
        } else {
            self.new_line(depth);
        }
        self.text.push('}');
        Ok(())
    }

    fn value(&mut self, value: &Value<'_>, depth: usize) -> Result<(), jiff::Error> {
        let times = &self.options.times;
        match value {
            Value::Missing | Value::Null => self.text.push_str("null"),
            Value::Boolean(value) => self.text.push_str(if *value { "true" } else { "false" }),
            Value::Long(number) => self.long(*number),
            Value::Double(number) => self.double(*number),
            Value::String(text) => write_string(&mut self.text, text),
            Value::Date(date) => self.time(times.date(*date)?),
            Value::Time(time) => self.time(times.time(*time)?),
            Value::Timestamp(timestamp) => self.time(times.timestamp(*timestamp)),
            Value::Record(record) => self.record(record, depth)?,
            Value::Array(elements) => {
                self.text.push('[');
                for (index, element) in elements.iter().enumerate() {
                    self.text.extend([if index > 0 { "," } else { "" }, self.space()]);
                    self.value(element, depth)?;
                }
                self.text.extend([self.space(), "]"]);
            }
        }
        Ok(())
    }

    fn long(&mut self, number: i64) {
        self.text.push_str(itoa::Buffer::new().format(number));
    }

    fn double(&mut self, number: f64) {
        let spelled = java_double(number);
        if !number.is_finite() {
            write_string(&mut self.text, &spelled);
        } else if spelled.contains('E') && !self.options.allows_exponents {
            self.text.push_str(&number.to_string());
        } else {
            self.text.push_str(&spelled);
        }
    }

    fn time(&mut self, time: WrittenTime) {
        // In NiFi, a pattern that gives only digits counts as none.
        match time.text.filter(|text| text.parse::<i64>().is_err()) {
            Some(text) => write_string(&mut self.text, &text),
            None => self.long(time.millis),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::{Timestamp, civil};
    use millrace_expression::{
        Dialect,
        date::{DatePattern, Zone},
    };

    use super::*;
    use crate::{DataType, Field, Schema};

    fn options(layout: Layout) -> Options {
        let times = TimeFormats { date: None, time: None, timestamp: None, zone: Zone::UTC };
        Options { layout, writes_null: true, writes_missing: true, allows_exponents: false, times }
    }

    fn written(options: &Options, records: &[Record<'_>]) -> String {
        let mut out = Vec::new();
        let mut writer = Writer::new(options, &mut out);
        records.iter().for_each(|record| writer.write(record).unwrap());
        writer.finish().unwrap();
        String::from_utf8(out).unwrap()
    }

    /// The JSON of one value.
    fn spelled(options: &Options, data_type: DataType, value: Value<'_>) -> String {
        let schema = Schema::from_iter([Field::required("v", data_type)]);
        let text = written(options, &[Record::new(&schema, vec![value])]);
        text[r#"{"v":"#.len()..text.len() - 1].into()
    }

    #[test]
    fn each_layout_frames_no_records_and_several() {
        let inner = Schema::from_iter([Field::required("n", DataType::Long)]);
        let schema = Schema::from_iter([Field::required("a", DataType::Array(DataType::Record(inner.clone()).into()))]);
        let element = Value::Record(Record::new(&inner, vec![Value::Long(i64::MIN)]));
        let records = [vec![element], vec![]].map(|elements| Record::new(&schema, vec![Value::Array(elements)]));
        for (layout, none, two) in [
            (Layout::Array, "[]", r#"[{"a":[{"n":-9223372036854775808}]},{"a":[]}]"#),
            (Layout::Lines, "", "{\"a\":[{\"n\":-9223372036854775808}]}\n{\"a\":[]}"),
            (
                Layout::PrettyArray,
                "[ ]",
                "[ {\n  \"a\" : [ {\n    \"n\" : -9223372036854775808\n  } ]\n}, {\n  \"a\" : [ ]\n} ]",
            ),
        ] {
            assert_eq!([written(&options(layout), &[]), written(&options(layout), &records)], [none, two]);
        }
    }

    #[test]
    fn null_and_missing_fields_are_left_out_separately() {
        let schema = ["null", "missing"].into_iter().map(|name| Field::nullable(name, DataType::String)).collect();
        let records = [Record::new(&schema, vec![Value::Null])];
        let with = |writes_null, writes_missing| {
            written(&Options { writes_null, writes_missing, ..options(Layout::Lines) }, &records)
        };
        assert_eq!(with(true, true), r#"{"null":null,"missing":null}"#);
        assert_eq!(with(true, false), r#"{"null":null}"#);
        assert_eq!(with(false, false), "{}");
    }

    #[test]
    fn an_exponent_is_written_only_if_allowed() {
        let double = |allows_exponents, number| {
            spelled(&Options { allows_exponents, ..options(Layout::Lines) }, DataType::Double, Value::Double(number))
        };
        assert_eq!([double(true, 1.5e10), double(false, 1.5e10)], ["1.5E10", "15000000000"]);
        assert_eq!([double(false, 2.0), double(false, f64::NAN)], ["2.0", r#""NaN""#]);
    }

    #[test]
    fn times_follow_their_own_patterns_in_the_zone() {
        let values = [
            // In Sao Paulo, this day had no midnight.
            (DataType::Date, Value::Date(civil::date(2018, 11, 4))),
            (DataType::Time, Value::Time(civil::time(1, 2, 3, 0))),
            (DataType::Timestamp, Value::Timestamp(Timestamp::new(86_400, 123_456_000).unwrap())),
        ];
        let all = |options: &Options| values.clone().map(|(data_type, value)| spelled(options, data_type, value));
        let mut options = options(Layout::Lines);
        assert_eq!(all(&options), ["1541289600000", "3723000", "86400123"]);
        let [date, time, timestamp] =
            ["yyyy-MM-dd", "HH:mm:ss", "d HH:mm:ss.SSSSSS"].map(|text| DatePattern::compile(text, Dialect::V2).ok());
        options.times =
            TimeFormats { date, time, timestamp, zone: Zone::named("America/Sao_Paulo", Dialect::V2).unwrap() };
        assert_eq!(all(&options), [r#""2018-11-04""#, r#""01:02:03""#, r#""1 21:00:00.123456""#]);
    }
}
