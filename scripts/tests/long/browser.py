"""Chromium and Firefox through Selenium, and a tab that uses a page as a person would."""

import base64
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardjudge import testing

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service as ChromiumService
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.common.print_page_options import PrintOptions
    from selenium.webdriver.firefox.service import Service as FirefoxService
    from selenium.webdriver.support.ui import WebDriverWait
except ImportError:
    raise testing.lacking("Selenium") from None

_CHROMIUM_FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
)  # fmt: skip


class Tab:
    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def value(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, condition: str) -> None:
        wait = WebDriverWait(self.driver, testing.PATIENCE_SECONDS, poll_frequency=0.05)
        wait.until(lambda _: self.value(f"document.readyState === 'complete' && ({condition})"))

    def open(self, address: str) -> None:
        self.driver.get("about:blank")
        self.driver.get(address)

    def press(self, *names: str, control: bool = False) -> None:
        """Names are Selenium's, such as PAGE_DOWN."""
        actions = webdriver.ActionChains(self.driver)
        if control:
            actions.key_down(Keys.CONTROL)
        actions.send_keys(*(getattr(Keys, name) for name in names))
        (actions.key_up(Keys.CONTROL) if control else actions).perform()

    def click(self, selector: str) -> None:
        self.driver.find_element("css selector", selector).click()

    def double_click(self, selector: str) -> None:
        target = self.driver.find_element("css selector", selector)
        webdriver.ActionChains(self.driver, duration=0).double_click(target).perform()

    def click_at(self, x: int, y: int) -> None:
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def choose(self, selector: str, start: str) -> None:
        """By keys, since Chromium's driver clicks an option with no input event."""
        field = self.driver.find_element("css selector", selector)
        labels = [each.text for each in field.find_elements("css selector", "option")]
        place = next(at for at, label in enumerate(labels) if label.startswith(start))
        field.send_keys(Keys.HOME, *[Keys.DOWN] * place)

    def printed_on_a4(self) -> bytes:
        """The page as a PDF."""
        options = PrintOptions()
        options.page_width, options.page_height = 21.0, 29.7
        return base64.b64decode(self.driver.print_page(options))

    def type_into(self, selector: str, text: str) -> None:
        """In place of what is there."""
        field = self.driver.find_element("css selector", selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(Keys.BACKSPACE, text)


@contextmanager
def chromium_tab() -> Iterator[Tab]:
    testing.require_tools("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # It does not start otherwise.
    for flag in (*_CHROMIUM_FLAGS, *as_root):
        options.add_argument(flag)
    service = ChromiumService(shutil.which("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as driver:
        yield Tab(driver)


@contextmanager
def firefox_tab() -> Iterator[Tab]:
    testing.require_tools("firefox-esr", "geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    # As for Chromium, so that its own calls to its makers go nowhere.
    options.set_preference("network.dns.disabled", value=True)
    options.set_preference("network.proxy.type", 0)
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    with webdriver.Firefox(options=options, service=service) as driver:
        yield Tab(driver)
