"""A page as a chat's crawler reads it: raw HTML, and no scripts."""

from html.parser import HTMLParser


class _Head(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.tags = {}, []

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        given = dict(attrs)
        if name := tag == "meta" and (given.get("property") or given.get("name")):
            assert name not in self.found or not name.startswith("og:")
            self.found[name] = given["content"]

    def handle_data(self, data):
        if self.tags[-1:] == ["title"]:
            self.found.setdefault("title", data)


def read_preview(markup: bytes):
    """Each meta's content by its name, the `title`, and all the `tags` in order."""
    head = _Head()
    head.feed(markup.decode())
    return head.found | {"tags": head.tags}
