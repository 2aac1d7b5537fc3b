"""A setup as the worked solution that a teacher would hand out."""
