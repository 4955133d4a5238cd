## Lessons

