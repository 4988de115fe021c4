"""Steps that turn the table as read into the table that the lessons use."""
