"""From a reviewer's remark to a tested, approved change. docs/improving.md describes it for users."""
