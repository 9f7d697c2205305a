"""One file under one recipe, as far as the pipeline has taken it."""

import hashlib
from dataclasses import dataclass, field

from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.base.packed import Chunk
from huellitas_desktop.base.packed import pack
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Conclusion
from huellitas_desktop.tables.question import Question
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.table import Document
from huellitas_desktop.tables.table import Table
from huellitas_desktop.importing.mapping.matching import ColumnMap
from huellitas_desktop.importing.parse.dating import FileDate
from huellitas_desktop.importing.recipe.saved import SavedRecipe
from huellitas_desktop.sources.translator import Translator


@dataclass(frozen=True)
class Upload:
    """The bytes are read once, so what is loaded is what was previewed."""

    name: str
    folder: str
    hash: str
    chunks: list[Chunk] = field(repr=False)

    @classmethod
    def of(cls, name: str, folder: str, data: bytes) -> "Upload":
        return cls(name, folder, hashlib.sha256(data).hexdigest(), pack(data))


@dataclass(eq=False)
class Attempt:
    upload: Upload
    recipe: Recipe
    document: Document | None = None
    attended: bool = False
    translator: Translator | None = None
    unwatched: bool = False
    """It came by a folder or a schedule."""

    recipes: list[SavedRecipe] = field(default_factory=list)
    """All that could be chosen: the saved ones, then the starters."""
    fitting: list[SavedRecipe] = field(default_factory=list)
    """Those made for these headers."""
    table: Table | None = None
    kind: Schema | None = None
    columns: ColumnMap | None = None
    text: Batch | None = None
    """After the rules on text, before any value was read."""
    batch: Batch | None = None
    plan: Plan | None = None
    conclusions: list[Conclusion] = field(default_factory=list)
    loaded_before: Message | None = None
    dated: FileDate | None = None
    """As the file states."""
    obstacle: Refusal | None = None
    """What stopped it short of a plan."""

    @property
    def question(self) -> Question | None:
        return self.obstacle.question if isinstance(self.obstacle, Asked) else None

    @property
    def is_unreadable(self) -> bool:
        """The file itself was refused, before there was any table to ask about."""
        refused = self.obstacle is not None and not isinstance(self.obstacle, Failure)
        return refused and self.table is None and self.question is None

    def again(self, recipe: Recipe) -> "Attempt":
        """A fresh study of the same file, which is parsed anew only if it has to be."""
        same = all(
            getattr(recipe, name) == getattr(self.recipe, name)
            for name in ("separator", "encoding", "quotes")
        )
        translator = self.translator and self.translator.afresh()
        return Attempt(
            self.upload, recipe, self.document if same else None, self.attended, translator
        )
