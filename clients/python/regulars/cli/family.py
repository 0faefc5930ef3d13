import click


class Family(click.Group):
    """A group whose first command also runs without its name: `keys` is `keys list`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        default, command = next(iter(self.commands.items()))
        valued = {
            flag
            for option in command.params
            if isinstance(option, click.Option) and not option.is_flag
            for flag in option.opts
        }
        words = (
            place
            for place, arg in enumerate(args)
            if not arg.startswith("-") and (place == 0 or args[place - 1] not in valued)
        )
        first = next(words, None)
        if first is None and set(args) & set(ctx.help_option_names):
            return super().parse_args(ctx, args)
        takes_words = any(isinstance(each, click.Argument) for each in command.params)
        if first is None or (takes_words and args[first] not in self.commands):
            return super().parse_args(ctx, [default, *args])
        # Options may stand before the command's name.
        return super().parse_args(ctx, [args[first], *args[:first], *args[first + 1 :]])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)
