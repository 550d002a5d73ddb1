//! The wording of violations, rejections and mistakes.
