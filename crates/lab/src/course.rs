//! A lesson under way, as a link holds it.

use crate::link::unpack;
use crate::view::{Field, flag, number};
use crate::{Lesson, Link, LinkError, MAX_LESSON_BYTES};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// The id of a lesson that comes with the product. The link then leaves out `lesson`.
    pub bundled: Option<String>,
    pub lesson: Lesson,
    /// The index of a step, or of the homework after them.
    pub page: usize,
    pub is_writing: bool,
    /// For homework: a student's id, and the answers typed so far.
    pub student: String,
    pub answers: Vec<String>,
}

impl Course {
    pub(crate) fn fields(&self) -> Vec<Field> {
        let own = self.bundled.is_none().then(|| Link::pack(&self.lesson.to_json()));
        let mut fields = vec![
            ("lesson", self.bundled.clone()),
            number("step", Some(self.page + 1)),
            flag("writing", self.is_writing),
            ("student", Some(self.student.clone()).filter(|id| !id.is_empty())),
        ];
        fields.extend(self.answers.iter().map(|answer| ("answer", Some(answer.clone()))));
        fields.push(("own", own));
        fields
    }

    /// `None` if the fields hold no lesson.
    pub(crate) fn parse(fields: form_urlencoded::Parse) -> Result<Option<Self>, LinkError> {
        let (mut course, mut has_own) = (Self::default(), false);
        for (key, value) in fields {
            match &*key {
                "lesson" => course.bundled = Some(value.into()),
                "own" if !has_own => {
                    let json = unpack(&value, MAX_LESSON_BYTES, "its lesson")?;
                    (course.lesson, has_own) = (Lesson::from_json(&json)?, true);
                }
                "step" => course.page = value.parse::<usize>().unwrap_or(1).saturating_sub(1),
                "writing" => course.is_writing = true,
                "student" => course.student = value.into(),
                "answer" => course.answers.push(value.into()),
                _ => {}
            }
        }
        if course.bundled.is_some() {
            course.lesson = Lesson::default();
        }
        Ok((has_own || course.bundled.is_some()).then_some(course))
    }
}
