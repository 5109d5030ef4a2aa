from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def xml_bytes(root: Element) -> bytes:
    """Laid out as Tiled does it."""
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, "unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
