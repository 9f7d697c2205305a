"""The words on a PDF's pages and on pictures. All of it runs in a process of its own."""
