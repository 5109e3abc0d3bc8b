"""Reading the tables that authors keep in spreadsheets, text and web pages."""
