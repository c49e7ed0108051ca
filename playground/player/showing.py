"""Train's scene as a user sees it. It has less in it for a beginner, and in an exercise."""

from dataclasses import replace

from ..session import Session
from .contours import ContourPicture
from .cost_views import BowlPicture
from .curve import CurvePicture
from .scenes import Picture, Scene, train_scene

MOST_INSTANT_PARAMETERS = 60


def scene_on_train(session: Session, has_3d: bool) -> Scene:
    workspace, settings = session.workspace, session.settings
    if session.is_concealed:  # the other curve is measured from the optimum
        scene = _concealed(train_scene(workspace, settings.changed(curve="cost"), has_3d))
    else:
        scene = train_scene(workspace, settings, has_3d)
    return _narrowed(scene, session.step.exhibit if session.step else "")


def is_instant(session: Session) -> bool:
    """Whether the scene costs so little that working it out twice does no harm."""
    descent = session.workspace.descent(session.settings)
    return not descent.seconds(1) and len(descent.start) <= MOST_INSTANT_PARAMETERS


def _narrowed(scene: Scene, exhibit: str) -> Scene:
    """To the fit, or to the cost and the fit, with no word yet of α or of convergence."""
    if exhibit not in ("fit", "cost"):
        return scene
    runs = [replace(run, verdict=None, previews=None, slider=None) for run in scene.runs]
    pictures = scene.pictures[-1 if exhibit == "fit" else -2 :]
    is_costed = exhibit == "cost" or (scene.hand and scene.hand.errors == "squares")
    hand = scene.hand and replace(scene.hand, sentence="This line costs {cost}." * bool(is_costed))
    return replace(scene, runs=runs, pictures=pictures, sliders=[], length=None, hand=hand)


def _concealed(scene: Scene) -> Scene:
    """Without the stable limit, the suggestion, the optimum or the verdict."""
    runs = [
        replace(
            run,
            verdict=None,
            previews=run.previews
            and replace(run.previews, verdicts=[None] * len(run.previews.verdicts)),
        )
        for run in scene.runs
    ]
    sliders = [replace(each, limits=[], suggested="", following=False) for each in scene.sliders]
    hand = scene.hand and replace(scene.hand, sentence="This fit costs {cost}.")
    length = scene.length and replace(scene.length, otherwise=None)  # no "until converged"
    pictures = [*map(_without_optimum, scene.pictures)]
    return replace(scene, runs=runs, pictures=pictures, sliders=sliders, hand=hand, length=length)


def _without_optimum(picture: Picture) -> Picture:
    match picture:
        case CurvePicture():
            controls = [each for each in picture.controls if each.name != "curve"]
            return replace(picture, goals=[], controls=controls)
        case ContourPicture() | BowlPicture():
            return replace(picture, optimum=None, note="")
    return picture
