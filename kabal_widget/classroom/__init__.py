"""What pupils have done in lessons: kept, handed in and reported."""
