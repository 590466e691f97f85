"""Every GET route in the URL map, for the test of query counts and for the load benchmark."""

from functools import partial

from tests.webapp.url_values import url_values


def every_page(app, installation, maze):
    """By route, a function that gives its path. Its arguments replace those of `url_values`."""
    values = url_values(installation, maze)

    def path(rule, **own):
        return rule.build({name: (values | own)[name] for name in rule.arguments})[1]

    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    return {rule.rule: partial(path, rule) for rule in rules if rule.endpoint != "static"}
